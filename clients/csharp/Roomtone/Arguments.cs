using System;

namespace Roomtone.Native
{
    /// <summary>
    /// The game's values as C's, in scratch memory. It refuses only what C could not tell was wrong.
    /// </summary>
    internal static unsafe class Arguments
    {
        public static void Need(string name, object value)
        {
            if (value == null)
            {
                throw new RoomtoneException(ResultCode.Null, $"{name} is null");
            }
        }

        /// <summary>How many of the array's entries are meant. With no count, all.</summary>
        public static uint Count(string name, Array items, int? count)
        {
            if (count != 0)
            {
                Need(name, items);
            }
            int length = items?.Length ?? 0;
            if (count < 0 || count > length)
            {
                throw new RoomtoneException(ResultCode.Value, $"count is {count}, and {name} has {length}");
            }
            return (uint)(count ?? length);
        }

        public static uint OptionalCount(string name, Array items, int? count) =>
            Count(name, items, items == null ? count ?? 0 : count);

        public static uint Unsigned(string name, int value) =>
            value < 0 ? throw new RoomtoneException(ResultCode.Value, $"{name} is {value}") : (uint)value;

        public static int Flag(bool value) => value ? 1 : 0;

        public static Vec3* Point(this Scratch scratch, Vec3? point)
        {
            if (!point.HasValue)
            {
                return null;
            }
            var result = (Vec3*)scratch.Take(sizeof(Vec3));
            *result = point.Value;
            return result;
        }

        public static Options Options(this Scratch scratch, ClientOptions options)
        {
            uint count = OptionalCount("DaemonArguments", options.DaemonArguments, null);
            var arguments = (byte**)scratch.Take(count * sizeof(byte*));
            for (int i = 0; i < count; ++i)
            {
                arguments[i] = scratch.Text(options.DaemonArguments[i]);
            }
            return new Options
            {
                StructSize = (uint)sizeof(Options),
                Port = Unsigned("Port", options.Port),
                Host = scratch.Text(options.Host),
                Name = scratch.Text(options.Name),
                Token = scratch.Text(options.Token),
                DaemonScene = scratch.Text(options.DaemonScene),
                DaemonProgram = scratch.Text(options.DaemonProgram),
                DaemonArguments = arguments,
                DaemonArgumentCount = count,
                ScriptPath = scratch.Text(options.ScriptPath),
                RayBudget = Unsigned("RayBudget", options.RayBudget),
                MaxMembers = Unsigned("MaxMembers", options.MaxMembers),
                MaxObjects = Unsigned("MaxObjects", options.MaxObjects),
                MaxRays = Unsigned("MaxRays", options.MaxRays),
                MaxZones = Unsigned("MaxZones", options.MaxZones),
            };
        }

        public static float* Offsets(this Scratch scratch, Vec3[] offsets, uint count)
        {
            var result = (float*)scratch.Take(3L * sizeof(float) * count);
            for (long i = 0; i < count; ++i)
            {
                result[3 * i] = (float)offsets[i].X;
                result[3 * i + 1] = (float)offsets[i].Y;
                result[3 * i + 2] = (float)offsets[i].Z;
            }
            return result;
        }

        public static Ray* Rays(this Scratch scratch, RayResult[] rays, uint count)
        {
            var result = (Ray*)scratch.Take(count * sizeof(Ray));
            for (int i = 0; i < count; ++i)
            {
                result[i] = scratch.Ray(ref rays[i]);
            }
            return result;
        }

        public static Ray Ray(this Scratch scratch, ref RayResult ray) =>
            new Ray { Material = scratch.Text(ray.Material), Offset = ray.Offset, Normal = ray.Normal };

        public static Object* Objects(this Scratch scratch, SoundObject[] objects, uint count)
        {
            var result = (Object*)scratch.Take(count * sizeof(Object));
            string lastLoop = null;
            byte* loop = null;
            for (int i = 0; i < count; ++i)
            {
                ref SoundObject from = ref objects[i];
                // The library, too, passes quickly over a loop with the address of the last.
                if (!ReferenceEquals(from.Loop, lastLoop))
                {
                    loop = scratch.Text(lastLoop = from.Loop);
                }
                Object* to = result + i;
                to->Id = scratch.Text(from.Id);
                to->Loop = loop;
                to->Position = from.Position;
                to->Velocity = from.Velocity;
                to->GainDb = from.GainDb;
                to->Pitch = from.Pitch;
                to->AtEmitter = Flag(from.AtEmitter);
                to->Reserved = 0;
            }
            return result;
        }

        public static Sound Sound(this Scratch scratch, SoundInfo sound) => new Sound
        {
            File = scratch.Text(sound.File),
            EntityClass = scratch.Text(sound.EntityClass),
            Channel = scratch.Text(sound.Channel),
            Group = scratch.Text(sound.Group),
            SoundLevel = sound.SoundLevel ?? 0,
            HasSoundLevel = Flag(sound.SoundLevel.HasValue),
        };

        public static OneShot OneShot(this Scratch scratch, Roomtone.OneShot shot) => new OneShot
        {
            Event = scratch.Text(shot.Event),
            Object = scratch.Text(shot.Follow),
            HasPosition = Flag(shot.Position.HasValue),
            Position = shot.Position.GetValueOrDefault(),
            GainDb = shot.GainDb,
            Pitch = shot.Pitch,
            FalloffNear = shot.FalloffNear,
            FalloffFar = shot.FalloffFar,
            Send = shot.Send ?? 0,
            HasSend = Flag(shot.Send.HasValue),
            IgnoreZones = Flag(shot.IgnoreZones),
            Sound = scratch.Sound(shot.Sound),
        };

        /// <summary>All but its points, which the caller pins.</summary>
        public static Zone Zone(this Scratch scratch, GameZone zone)
        {
            uint coordinates = OptionalCount("Points", zone.Points, null);
            if (coordinates % 2 != 0)
            {
                throw new RoomtoneException(ResultCode.Value, "Points has an odd length, not pairs");
            }
            var result = new Zone
            {
                Id = scratch.Text(zone.Id),
                Like = scratch.Text(zone.Like),
                Reverb = scratch.Text(zone.Reverb),
                Mixer = scratch.Text(zone.Mixer),
                Soundscape = scratch.Text(zone.Soundscape),
                PointCount = coordinates / 2,
                PositionCount = OptionalCount("Positions", zone.Positions, null),
                Shape = (int)zone.Shape,
                Center = zone.Center,
                Radius = zone.Radius,
                Size = zone.Size,
                Rotation = zone.Rotation,
                Bottom = zone.Bottom ?? 0,
                Top = zone.Top ?? 0,
                HasBottom = Flag(zone.Bottom.HasValue),
                HasTop = Flag(zone.Top.HasValue),
            };
            result.Positions = (Vec3*)scratch.Take(result.PositionCount * sizeof(Vec3));
            for (int i = 0; i < result.PositionCount; ++i)
            {
                result.Positions[i] = zone.Positions[i].GetValueOrDefault();
                result.UnsetPositions |= zone.Positions[i].HasValue ? 0 : 1u << i;
            }
            if (zone.Settings != null)
            {
                result.Settings = (NamedValue*)scratch.Take((long)zone.Settings.Count * sizeof(NamedValue));
                foreach (var setting in zone.Settings)
                {
                    result.Settings[result.SettingCount++] =
                        new NamedValue { Name = scratch.Text(setting.Key), Value = setting.Value };
                }
            }
            return result;
        }
    }
}
