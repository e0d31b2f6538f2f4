using System.Collections.Generic;
using System.Text;

namespace Roomtone.Native
{
    /// <summary>Copies C's replies into the game's objects. Only a name that is new makes garbage.</summary>
    internal sealed unsafe class ReplyReader
    {
        const int MostNames = 16384;

        // By a 64-bit FNV-1a hash of their bytes, which so few names do not share.
        readonly Dictionary<ulong, string> names = new Dictionary<ulong, string>();

        public static string Text(byte* text)
        {
            int length = 0;
            while (text != null && text[length] != 0)
            {
                ++length;
            }
            return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
        }

        public void Read(Acoustics* from, Roomtone.Acoustics to)
        {
            to.Decay = from->Decay;
            to.DecayLow = from->DecayLow;
            to.DecayHigh = from->DecayHigh;
            to.Level = from->Level;
            to.PreDelay = from->PreDelay;
            to.I3dl2 = from->I3dl2;
            to.Efx = from->Efx;
            to.Reflections.Clear();
            for (int i = 0; i < from->ReflectionCount; ++i)
            {
                to.Reflections.Add(from->Reflections[i]);
            }
            Read(from->Reverbs, from->ReverbCount, to.Reverbs);
        }

        public void Read(Mix* from, Roomtone.Mix to)
        {
            to.Scene = Name(from->Scene);
            to.Zone = Name(from->Zone);
            to.Mixer = Name(from->Mixer);
            to.Soundscape = Name(from->Soundscape);
            Read(from->Groups, from->GroupCount, to.Groups);
            Read(from->Layers, from->LayerCount, to.Layers);
        }

        public void Read(Answer* from, Roomtone.Answer to)
        {
            to.Id = from->Id;
            to.Result = (ResultCode)from->Result;
            to.Error = Name(from->Error);
            Read(&from->Acoustics, to.Acoustics);
            to.SoundMix.Gain = from->SoundMix.Gain;
            to.SoundMix.Level = from->SoundMix.Level;
            to.SoundMix.Dsp = from->SoundMix.Dsp;
            to.SoundMix.LowpassHz = from->SoundMix.LowpassHz;
            to.SoundMix.Group = Name(from->SoundMix.Group);
            to.SoundMix.Groups.Clear();
            for (int i = 0; i < from->SoundMix.GroupCount; ++i)
            {
                to.SoundMix.Groups.Add(Name(from->SoundMix.Groups[i]));
            }
        }

        void Read(NamedValue* from, uint count, Dictionary<string, double> to)
        {
            to.Clear();
            for (int i = 0; i < count; ++i)
            {
                to[Name(from[i].Name)] = from[i].Value;
            }
        }

        string Name(byte* text)
        {
            ulong hash = 14695981039346656037;
            for (byte* at = text; at != null && *at != 0; ++at)
            {
                hash = unchecked((hash ^ *at) * 1099511628211);
            }
            if (!names.TryGetValue(hash, out string name))
            {
                if (names.Count == MostNames)
                {
                    names.Clear();
                }
                names[hash] = name = Text(text);
            }
            return name;
        }
    }
}
