// Checks.exe PORT, against a daemon that plays tunnel.toml. The first check that fails throws.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Roomtone;

static class Checks
{
    static RoomtoneClient leftOpen;
    static readonly Vec3 Up = new Vec3(0, 0, 1);

    static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new Exception("expected " + what);
        }
    }

    static void Eventually(string what, Func<bool> condition)
    {
        for (var watch = Stopwatch.StartNew(); !condition(); Thread.Sleep(5))
        {
            Expect(watch.Elapsed.TotalSeconds < 120, what);
        }
    }

    static T Thrown<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception("expected a " + typeof(T));
    }

    static void Refused(ResultCode code, string words, Action call)
    {
        RoomtoneException error = Thrown<RoomtoneException>(call);
        Expect(error.Code == code && error.Message.Contains(words), $"{code} and \"{words}\", not {error}");
    }

    static SoundObject[] Cars(int count) =>
        Enumerable.Range(0, count).Select(i => new SoundObject { Id = $"voiture-é{i}" }).ToArray();

    static void WrongCallsThrow(int port)
    {
        Refused(ResultCode.Value, "Port is -1", () => new RoomtoneClient(new ClientOptions { Port = -1 }));
        Refused(
            ResultCode.Limit, "port is 70000", () => new RoomtoneClient(new ClientOptions { Port = 70000 }));
        var longToken = new ClientOptions { Port = port, Token = new string('x', 1000) };
        Refused(ResultCode.Limit, "token is longer", () => new RoomtoneClient(longToken));
        var client = new RoomtoneClient(new ClientOptions { Port = port });
        Refused(ResultCode.Null, "name is NULL", () => client.SetVariable(null, 1));
        Refused(ResultCode.Null, "objects is null", () => client.SetObjects(null));
        Refused(ResultCode.Null, "objects[0].id", () => client.SetObjects(new SoundObject[1]));
        Refused(ResultCode.Null, "mix is null", () => client.GetMix(null));
        Refused(ResultCode.Null, "rays is null", () => client.Play(new OneShot { Event = "a" }, null, 3));
        Refused(ResultCode.Value, "position.y is NaN", () => client.SetListener(new Vec3(0, double.NaN, 0)));
        Refused(ResultCode.Value, "雨 is infinite", () => client.SetVariable("雨", double.PositiveInfinity));
        Refused(ResultCode.Value, "NUL", () => client.SetMixer("a\0b"));
        Refused(ResultCode.Value, "count is 3", () => client.AddRays(new RayResult[2], 3));
        Refused(ResultCode.Value, "count is -1", () => client.AddRays(new RayResult[2], -1));
        Refused(ResultCode.Value, "ids has 1",
            () => client.SetPopulation("a", null, new Vec3[2], ids: new uint[1]));
        Refused(ResultCode.Value, "not pairs",
            () => client.PutZone(new GameZone { Id = "a", Points = new double[7] }));
        Refused(ResultCode.Limit, "max_objects is 1024", () => client.SetObjects(Cars(100000)));
        Refused(ResultCode.Limit, "256 bytes", () => client.SetMixer(new string('é', 1000000)));
        client.SetObjects(Cars(1024));
        client.Dispose();
        client.Dispose();
        Thrown<ObjectDisposedException>(client.Commit);
        Thrown<ObjectDisposedException>(() => client.SetVariable("rain", 1));
    }

    static void DisposingUnderOtherThreadsIsSafe(int port)
    {
        var client = new RoomtoneClient(new ClientOptions { Port = port });
        int frames = 0;
        SoundObject[] cars = Cars(500);
        Action play = () =>
        {
            while (true)
            {
                client.SetObjects(cars);
                client.Commit();
                Interlocked.Increment(ref frames);
                Thread.Yield();
            }
        };
        Task[] games = { Task.Run(() => Thrown<ObjectDisposedException>(play)),
            Task.Run(() => Thrown<ObjectDisposedException>(play)) };
        Eventually("frames", () => Volatile.Read(ref frames) > 500);
        client.Dispose();
        Task.WaitAll(games);
    }

    static void RepliesAreReadWithNoGarbage(RoomtoneClient client)
    {
        var mix = new Mix();
        var acoustics = new Acoustics();
        var answer = new Answer();
        var directions = new Vec3[100];
        var rays = new RayResult[100];
        SoundObject[] cars = Cars(1000);
        Action frame = () =>
        {
            client.SetListener(Up);
            client.SetLayer("focus", 0.5);
            client.SetVariable("neige-é", 1);
            client.SetObjects(cars);
            int count = client.NextRays(directions);
            for (int i = 0; i < count; ++i)
            {
                rays[i] = new RayResult(directions[i] * 5, "stone", directions[i] * -1);
            }
            client.AddRays(rays, count);
            client.SetPopulation("pedestrian", "idle", directions, count);
            client.Commit();
            client.GetMix(mix);
            client.GetAcoustics(acoustics);
        };
        Eventually("a room", () =>
        {
            frame();
            return acoustics.Reflections.Count > 0 && acoustics.Decay > 0.5 &&
                   mix.Layers.ContainsKey("focus") && mix.Layers["focus"] == 0.5 &&
                   mix.Groups["Météo"] == 0.5;
        });
        Expect(mix.Scene == "scene" && mix.Mixer == "Default_Mix" && mix.Zone == "", "the mix's names");
        Expect(Math.Abs(acoustics.Efx.DecayTime - acoustics.I3dl2.DecayTime) < 1e-3, "one decay");
        Expect(acoustics.Efx.DecayTime > 0.5 && client.GetLink().Connected, "a decay and a link");
        Eventually(
            "a warning", () => client.NextWarning(out Warning warning) && warning.Name == "var.neige-é");

        // On a very busy machine a question can go unanswered, and is then asked again.
        Func<Func<int>, bool> answered = ask =>
        {
            int id = ask();
            client.Commit();
            Eventually("an answer", () => client.NextAnswer(answer));
            return answer.Id == id && answer.Result != ResultCode.Unanswered;
        };
        Eventually("a group", () => answered(() => client.AskGroupOf(new SoundInfo { File = "snow.wav" })));
        Expect(answer.SoundMix.Groups.Single() == "météo" && answer.SoundMix.Group == "météo", "its group");
        Expect(answer.SoundMix.Gain == 0.5 && answer.SoundMix.Level == 0.75 && answer.SoundMix.Dsp == 0.25, "its mix");
        Eventually("a refusal", () => answered(() => client.AskAcousticsOf("nobody")));
        Expect(answer.Result == ResultCode.Refused && answer.Error.Contains("nobody"), "a reason");

        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i)
        {
            frame();
            client.AddRay(rays[0], Up);
            client.NextWarning(out Warning _);
            client.NextAnswer(answer);
            client.GetLink();
        }
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect(garbage == 0, $"no garbage, not {garbage} bytes");
        GC.KeepAlive(new byte[100]);
        Expect(GC.GetAllocatedBytesForCurrentThread() > before, "garbage to be counted");
    }

    // Each row has a socket's far end, and then its state: 01 is connected.
    static int OpenSockets() =>
        File.ReadAllLines("/proc/self/net/tcp").Count(row => row.Contains($":{Port:X4} 01 "));

    static int Port => int.Parse(Environment.GetCommandLineArgs()[1]);

    // As Unity's editor does whenever it recompiles scripts.
    static void UnloadingADomainEndsItsClient()
    {
        for (int reload = 0; reload < 3; ++reload)
        {
            AppDomain scripts = AppDomain.CreateDomain("scripts");
            scripts.DoCallBack(() =>
            {
                leftOpen = new RoomtoneClient(new ClientOptions { Port = Port });
                leftOpen.Commit();
                Eventually("a link", () => leftOpen.GetLink().Connected);
            });
            Eventually("the client's sockets", () => OpenSockets() > 0);
            AppDomain.Unload(scripts);
            Eventually("its sockets to close", () => OpenSockets() == 0);
        }
    }

    static void Main()
    {
        WrongCallsThrow(Port);
        DisposingUnderOtherThreadsIsSafe(Port);
        using (var client = new RoomtoneClient(new ClientOptions { Port = Port }))
        {
            RepliesAreReadWithNoGarbage(client);
        }
        UnloadingADomainEndsItsClient();
    }
}
