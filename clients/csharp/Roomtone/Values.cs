using System;
using System.Collections.Generic;

// What a game describes. The default of every field is fine, and roomtone.h gives each one's range.
// The names are chosen not to clash with Unity's or Godot's.
namespace Roomtone
{
    public sealed class ClientOptions
    {
        /// <summary>What the daemon's status calls this game.</summary>
        public string Name;
        public string Host;
        public int Port;
        /// <summary>For a daemon on another host: the game token of `roomtone ctl pair`.</summary>
        public string Token;

        /// <summary>A scene file. With one, the library runs a daemon whenever none has the port.</summary>
        public string DaemonScene;
        public string DaemonProgram;
        public string[] DaemonArguments;

        /// <summary>With a path, commits go to this file, as a script for `roomtone render`.</summary>
        public string ScriptPath;

        public int RayBudget, MaxMembers, MaxObjects, MaxRays, MaxZones;
    }

    public struct RayResult
    {
        /// <summary>From where it began to the hit, or to its end.</summary>
        public Vec3 Offset;
        /// <summary>What it hit, or "" if that is not known. Null: it hit nothing.</summary>
        public string Material;
        public Vec3 Normal;

        public RayResult(Vec3 offset, string material, Vec3 normal = default(Vec3))
        {
            Offset = offset;
            Material = material;
            Normal = normal;
        }
    }

    /// <summary>Something that sounds can follow, or that the game casts rays from.</summary>
    public struct SoundObject
    {
        public string Id;
        /// <summary>One of the scene's looping events, which plays while this is listed.</summary>
        public string Loop;
        public Vec3 Position, Velocity;
        public double GainDb;
        /// <summary>Zero counts as 1.</summary>
        public double Pitch;
        /// <summary>It is where the scene puts the emitter with its id.</summary>
        public bool AtEmitter;
    }

    /// <summary>All that the rules of mix groups ask about a sound.</summary>
    public struct SoundInfo
    {
        public string File, EntityClass, Channel, Group;
        public double? SoundLevel;
    }

    public struct OneShot
    {
        /// <summary>One of the scene's events. Give this or Sound.File.</summary>
        public string Event;
        /// <summary>For an event, in place of a position: the id of an object to follow.</summary>
        public string Follow;
        /// <summary>Without one it fills the speakers, as a bed does.</summary>
        public Vec3? Position;
        public double GainDb;
        /// <summary>Zero counts as 1.</summary>
        public double Pitch;
        public double FalloffNear, FalloffFar;
        public double? Send;
        public bool IgnoreZones;
        public SoundInfo Sound;
    }

    public enum ZoneShape
    {
        /// <summary>That of the scene's zone that it starts from.</summary>
        Inherited = 0,
        Sphere = 1,
        Box = 2,
        Prism = 3,
    }

    public struct GameZone
    {
        public string Id, Like, Reverb, Mixer, Soundscape;
        /// <summary>By their keys in a scene: exterior_volume, blend...</summary>
        public Dictionary<string, double> Settings;
        /// <summary>The soundscape's, from position 0.</summary>
        public Vec3?[] Positions;

        public ZoneShape Shape;
        public Vec3 Center, Size;
        public double Radius;
        /// <summary>Of a box, in degrees about the up axis.</summary>
        public double Rotation;
        /// <summary>A prism's: for each corner, the two coordinates that are not up.</summary>
        public double[] Points;
        public double? Bottom, Top;
    }

    /// <summary>What Forget can put back to its default.</summary>
    [Flags]
    public enum StateKinds : uint
    {
        Variables = 1,
        Layers = 2,
        Levels = 4,
        Volumes = 8,
        Populations = 16,
        Height = 32,
    }

    /// <summary>What the daemon can keep a client told of.</summary>
    [Flags]
    public enum Topics : uint
    {
        Acoustics = 1,
        Mix = 2,
        Warnings = 4,
    }
}
