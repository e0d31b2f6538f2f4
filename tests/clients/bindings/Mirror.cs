// Mirror.exe DECLARATIONS SCRIPT writes what mirror_test.py holds to the header, and to Python's script.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Roomtone;

static class Mirror
{
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;
    static readonly HashSet<string> lines = new HashSet<string>();

    static string Describe(Type type)
    {
        if (type.IsPointer)
        {
            return Describe(type.GetElementType()) + "*";
        }
        if (type == typeof(IntPtr) || type.IsSubclassOf(typeof(SafeHandle)))
        {
            return "client*";
        }
        if (type.Namespace == "System")
        {
            return type == typeof(byte) ? "char" : type == typeof(float) ? "float" : type.Name;
        }
        lines.Add($"struct {type.Name} {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields(Any | BindingFlags.Instance))
        {
            IntPtr offset = Marshal.OffsetOf(type, field.Name);
            lines.Add($"field {type.Name}.{field.Name} {Describe(field.FieldType)} {offset}");
        }
        return type.Name;
    }

    static void Describe(string prefix, Type constants)
    {
        foreach (object value in Enum.GetValues(constants))
        {
            string name = value.Equals(ResultCode.Ok) ? "Ok" : prefix + value;
            lines.Add($"constant {name} {Convert.ToInt64(value)}");
        }
    }

    static void WriteDeclarations(string path)
    {
        Type api = typeof(RoomtoneClient).Assembly.GetType("Roomtone.Native.Api");
        foreach (MethodInfo function in api.GetMethods(Any | BindingFlags.Static))
        {
            var types =
                function.GetParameters().Select(each => each.ParameterType).Prepend(function.ReturnType);
            lines.Add($"function {function.Name} {string.Join(" ", types.Select(Describe))}");
        }
        Describe("Error", typeof(ResultCode));
        Describe("", typeof(StateKinds));
        Describe("Shape", typeof(ZoneShape));
        Describe("Subscribe", typeof(Topics));
        File.WriteAllLines(path, lines);
    }

    static Vec3 V(double x, double y, double z) => new Vec3(x, y, z);

    // The same calls as every_call.py's.
    static void WriteScript(RoomtoneClient client)
    {
        RayResult[] rays = { new RayResult(V(1, 2, 3), "stone", V(0, 0, -1)),
            new RayResult(V(0, 0, 90), null) };
        client.SetTime(1.5);
        client.SetListener(V(1, 2, 3), V(0, 1, 0), V(0, 0, 1), V(4, 5, 6));
        client.SetCharacter(V(7, 8, 9));
        client.Teleport();
        client.SetHeight(10);
        client.SetUnderwater(0.25);
        client.SetCover(11);
        client.SetPaused(true);
        client.SetScene("cave", 3);
        client.SetMixer("quiet");
        client.SetSoundscape("drips");
        client.SetSoundscapePosition(2, V(12, 13, 14));
        client.SetVariable("雨🌧", 0.5);
        client.SetVariable("gone", 1);
        client.Forget(StateKinds.Variables, "gone");
        client.SetLayer("focus", 0.125);
        client.SetLevel("dialogue", 0.75);
        client.SetVolume("ambience", 0.375);
        client.SetPopulation("bat", "asleep", new[] { V(1, 2, 3), V(4, 5, 6), V(9, 9, 9) }, 2,
            new[] { 7f, 8f }, new[] { 9u, 10u }, V(11, 12, 13));
        client.SetObjects(new[] {
            new SoundObject { Id = "car", Position = V(1, 2, 3), Velocity = V(4, 5, 6), Loop = "engine",
                GainDb = -7, Pitch = 2 },
            new SoundObject { Id = "fountain", AtEmitter = true, Pitch = 1 },
        });
        client.AddRays(rays, origin: V(1, 2, 3));
        client.AddObjectRays("car", rays);
        client.PutZone(new GameZone { Id = "old", Like = "house" });
        client.ClearZones();
        client.PutZone(new GameZone {
            Id = "ball",
            Shape = ZoneShape.Sphere,
            Center = V(1, 2, 3),
            Radius = 4,
            Like = "house",
            Reverb = "crypt",
            Mixer = "quiet",
            Soundscape = "drips",
            Settings = new Dictionary<string, double> { ["blend"] = 5 },
            Positions = new Vec3?[] { null, V(6, 7, 8) },
        });
        client.PutZone(new GameZone { Id = "crate", Shape = ZoneShape.Box, Center = V(1, 2, 3),
            Size = V(4, 5, 6), Rotation = 7 });
        client.PutZone(new GameZone { Id = "yard", Shape = ZoneShape.Prism,
            Points = new double[] { 0, 0, 4, 0, 0, 3 }, Bottom = 0, Top = 5 });
        client.RemoveZone("park");
        client.Play(new OneShot { Event = "honk", Follow = "car", Pitch = 1 });
        client.Play(
            new OneShot {
                Position = V(1, 2, 3),
                GainDb = -4,
                Pitch = 0.5,
                FalloffNear = 6,
                FalloffFar = 7,
                Send = 0,
                IgnoreZones = true,
                Sound = new SoundInfo { File = "a.wav", EntityClass = "npc", Channel = "CHAN_VOICE",
                    Group = "dialogue", SoundLevel = 80 },
            },
            rays);
        client.Commit();
    }

    static void Main(string[] args)
    {
        WriteDeclarations(args[0]);
        var options = new ClientOptions { Name = "every call", ScriptPath = args[1] };
        using (var client = new RoomtoneClient(options))
        {
            WriteScript(client);
        }
    }
}
