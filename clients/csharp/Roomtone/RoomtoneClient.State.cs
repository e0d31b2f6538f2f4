namespace Roomtone
{
    using Native;

    // The frame, the listener, the scene and the mix.
    public sealed unsafe partial class RoomtoneClient
    {
        /// <summary>Ends a frame. Nothing leaves until then.</summary>
        public void Commit()
        {
            using (Begin())
            {
                Check(Api.roomtone_commit(handle));
            }
        }

        /// <summary>The game's own time, for a script.</summary>
        public void SetTime(double seconds)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_time(handle, seconds));
            }
        }

        /// <summary>The camera. A zero direction is that of the scene's axes.</summary>
        public void SetListener(Vec3 position, Vec3 forward = default(Vec3),
            Vec3 up = default(Vec3), Vec3 velocity = default(Vec3))
        {
            using (Begin())
            {
                var pose = new Pose { Position = position, Forward = forward, Up = up, Velocity = velocity };
                Check(Api.roomtone_set_listener(handle, &pose));
            }
        }

        /// <summary>All but panning follows it, so cast rays from there. Null is first person.</summary>
        public void SetCharacter(Vec3? position, Vec3 forward = default(Vec3),
            Vec3 up = default(Vec3), Vec3 velocity = default(Vec3))
        {
            using (Begin())
            {
                var pose = new Pose { Forward = forward, Up = up, Velocity = velocity };
                pose.Position = position.GetValueOrDefault();
                Check(Api.roomtone_set_character(handle, position.HasValue ? &pose : null));
            }
        }

        public void Teleport()
        {
            using (Begin())
            {
                Check(Api.roomtone_teleport(handle));
            }
        }

        public void SetHeight(double height)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_height(handle, height));
            }
        }

        public void SetUnderwater(double amount)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_underwater(handle, amount));
            }
        }

        public void SetCover(double thickness)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_cover(handle, thickness));
            }
        }

        public void SetPaused(bool paused)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_paused(handle, Arguments.Flag(paused)));
            }
        }

        /// <summary>Crossfades to one of the daemon's named scenes. Null is its first.</summary>
        public void SetScene(string name, double fade = 2)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_scene(handle, scratch.Text(name), fade));
            }
        }

        public void SetMixer(string name)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_mixer(handle, scratch.Text(name)));
            }
        }

        public void SetSoundscape(string name)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_soundscape(handle, scratch.Text(name)));
            }
        }

        public void SetSoundscapePosition(int index, Vec3? position)
        {
            using (Begin())
            {
                uint which = Arguments.Unsigned(nameof(index), index);
                Check(Api.roomtone_set_soundscape_position(handle, which, scratch.Point(position)));
            }
        }

        public void SetVariable(string name, double value)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_variable(handle, scratch.Text(name), value));
            }
        }

        public void SetLayer(string name, double amount)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_layer(handle, scratch.Text(name), amount));
            }
        }

        /// <summary>The linear gain of the game's own loudest sound in a mix group.</summary>
        public void SetLevel(string group, double gain)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_level(handle, scratch.Text(group), gain));
            }
        }

        /// <summary>The player's setting of a slider or a mix group.</summary>
        public void SetVolume(string name, double gain)
        {
            using (Begin())
            {
                Check(Api.roomtone_set_volume(handle, scratch.Text(name), gain));
            }
        }

        /// <summary>Puts one name back to its default, or all of them.</summary>
        public void Forget(StateKinds what, string name = null)
        {
            using (Begin())
            {
                Check(Api.roomtone_forget(handle, (uint)what, scratch.Text(name)));
            }
        }
    }
}
