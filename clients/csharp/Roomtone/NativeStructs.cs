using System.Runtime.InteropServices;

// The structs of roomtone.h that hold pointers. A test holds them to the header.
namespace Roomtone.Native
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Options
    {
        public uint StructSize, Port;
        public byte* Host, Name, Token, DaemonScene, DaemonProgram;
        public byte** DaemonArguments;
        public byte* ScriptPath;
        public uint DaemonArgumentCount, RayBudget, MaxMembers, MaxObjects, MaxRays, MaxZones;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Pose
    {
        public Vec3 Position, Forward, Up, Velocity;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Population
    {
        public byte* Kind, State;
        public float* Offsets, Counts;
        public uint* Ids;
        public uint Count;
        public int HasOrigin;
        public Vec3 Origin;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Object
    {
        public byte* Id, Loop;
        public Vec3 Position, Velocity;
        public double GainDb, Pitch;
        public int AtEmitter, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Ray
    {
        public byte* Material;
        public Vec3 Offset, Normal;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Sound
    {
        public byte* File, EntityClass, Channel, Group;
        public double SoundLevel;
        public int HasSoundLevel, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct OneShot
    {
        public byte* Event, Object;
        public Ray* Rays;
        public uint RayCount;
        public int HasPosition;
        public Vec3 Position;
        public double GainDb, Pitch, FalloffNear, FalloffFar, Send;
        public int HasSend, IgnoreZones;
        public Sound Sound;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NamedValue
    {
        public byte* Name;
        public double Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Zone
    {
        public byte* Id, Like, Reverb, Mixer, Soundscape;
        public NamedValue* Settings;
        public double* Points;
        public Vec3* Positions;
        public uint SettingCount, PointCount, PositionCount, UnsetPositions;
        public int Shape, Reserved;
        public Vec3 Center;
        public double Radius;
        public Vec3 Size;
        public double Rotation, Bottom, Top;
        public int HasBottom, HasTop;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Acoustics
    {
        public double Decay, DecayLow, DecayHigh, Level, PreDelay;
        public I3dl2 I3dl2;
        public Efx Efx;
        public Reflection* Reflections;
        public NamedValue* Reverbs;
        public uint ReflectionCount, ReverbCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Mix
    {
        public byte* Scene, Zone, Mixer, Soundscape;
        public NamedValue* Groups, Layers;
        public uint GroupCount, LayerCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Warning
    {
        public byte* Message, Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct SoundMix
    {
        public double Gain, Level, Dsp, LowpassHz;
        public byte* Group;
        public byte** Groups;
        public uint GroupCount, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Answer
    {
        public int Id, Result;
        public byte* Error;
        public SoundMix SoundMix;
        public Acoustics Acoustics;
    }
}
