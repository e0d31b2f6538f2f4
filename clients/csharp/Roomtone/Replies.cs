using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

// What the daemon says. Make each class once, and have the client fill it in every frame.
namespace Roomtone
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Reflection
    {
        /// <summary>A unit vector towards the wall.</summary>
        public Vec3 Direction;
        public double Delay, Gain;
    }

    /// <summary>Levels in millibels and times in seconds, as Unity's AudioReverbFilter takes them.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct I3dl2
    {
        public double Room, RoomHf, DecayTime, DecayHfRatio, Reflections, ReflectionsDelay;
        public double Reverb, ReverbDelay, Diffusion, Density, HfReference;
    }

    /// <summary>The properties of OpenAL's AL_EFFECT_EAXREVERB.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Efx
    {
        public double Density, Diffusion, Gain, GainHf, DecayTime, DecayHfRatio, DecayLfRatio;
        public double ReflectionsGain, ReflectionsDelay, LateReverbGain, LateReverbDelay;
        public double HfReference, LfReference;
    }

    public sealed class Acoustics
    {
        public double Decay, DecayLow, DecayHigh, Level, PreDelay;
        public I3dl2 I3dl2;
        public Efx Efx;
        public readonly List<Reflection> Reflections = new List<Reflection>(32);
        /// <summary>The scene's reverbs that are in it, and their shares of the power.</summary>
        public readonly Dictionary<string, double> Reverbs = new Dictionary<string, double>(8);
    }

    /// <summary>What the game's own mixer needs in order to follow the daemon's. "" is none.</summary>
    public sealed class Mix
    {
        public string Scene = "", Zone = "", Mixer = "", Soundscape = "";
        /// <summary>Linear gains. Names ignore case.</summary>
        public readonly Dictionary<string, double> Groups =
            new Dictionary<string, double>(StringComparer.OrdinalIgnoreCase);
        public readonly Dictionary<string, double> Layers =
            new Dictionary<string, double>(StringComparer.OrdinalIgnoreCase);
    }

    /// <summary>What the mix would now do to a sound.</summary>
    public sealed class SoundMix
    {
        public double Gain, Level, Dsp, LowpassHz;
        /// <summary>The one that controls it.</summary>
        public string Group = "";
        public readonly List<string> Groups = new List<string>();
    }

    public sealed class Answer
    {
        /// <summary>What the question's call returned.</summary>
        public int Id;
        public ResultCode Result;
        public string Error = "";
        /// <summary>For AskGroupOf.</summary>
        public readonly SoundMix SoundMix = new SoundMix();
        /// <summary>For AskAcousticsOf.</summary>
        public readonly Acoustics Acoustics = new Acoustics();
    }

    public struct Warning
    {
        /// <summary>A whole sentence, for the game's log.</summary>
        public string Message;
        /// <summary>The name that the scene does not know, or "" for any other trouble.</summary>
        public string Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Link
    {
        internal int connected;
        public uint Connections;
        public ulong SnapshotsSent, PlaysSent, PlaysDropped;

        /// <summary>A daemon is there, and answering.</summary>
        public bool Connected => connected != 0;
    }
}
