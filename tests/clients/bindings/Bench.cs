// Bench.exe PORT times frames of rays and objects, at three sizes. Making the game's own data is not timed.
using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Roomtone;

static class Bench
{
    static void Main(string[] args)
    {
        foreach (int count in new[] { 100, 1000, 10000 })
        {
            Report(int.Parse(args[0]), count);
        }
    }

    static void Report(int port, int count)
    {
        var directions = new Vec3[count * 64 / 1000];
        RayResult[] rays = Enumerable.Range(1, directions.Length)
                               .Select(i => new RayResult(new Vec3(1, 2, i), "stone", new Vec3(0, 0, 1)))
                               .ToArray();
        SoundObject[] objects =
            Enumerable.Range(0, count)
                .Select(i => new SoundObject { Id = $"car-{i}", Position = new Vec3(i, 2, 3) })
                .ToArray();
        var times = new double[500];
        var options = new ClientOptions { Port = port, RayBudget = rays.Length, MaxObjects = count };
        using (var client = new RoomtoneClient(options))
        {
            for (int frame = 0; frame < times.Length; ++frame)
            {
                long start = Stopwatch.GetTimestamp();
                client.SetListener(new Vec3(1, 2, 3));
                client.NextRays(directions);
                client.AddRays(rays);
                client.SetObjects(objects);
                client.Commit();
                times[frame] = 1e6 * (Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
                Thread.Sleep(8);
            }
        }
        Array.Sort(times);
        int centile = times.Length / 100;
        Console.WriteLine($"{count}: median {times[50 * centile]:F0} µs, p99 {times[99 * centile]:F0} µs");
    }
}
