namespace Roomtone
{
    using Native;

    // What is around: populations, objects, rays, one-shots and zones.
    public sealed unsafe partial class RoomtoneClient
    {
        /// <summary>Replaces that kind and state. Offsets are from the origin, or the listener.</summary>
        public void SetPopulation(string kind, string state, Vec3[] offsets, int? count = null,
            float[] counts = null, uint[] ids = null, Vec3? origin = null)
        {
            using (Begin())
            {
                uint members = Arguments.Count(nameof(offsets), offsets, count);
                Arguments.Count(nameof(counts), counts, counts == null ? 0 : (int)members);
                Arguments.Count(nameof(ids), ids, ids == null ? 0 : (int)members);
                fixed (float* pinnedCounts = counts)
                fixed (uint* pinnedIds = ids)
                {
                    var population = new Population
                    {
                        Kind = scratch.Text(kind),
                        State = scratch.Text(state),
                        Offsets = scratch.Offsets(offsets, members),
                        Counts = pinnedCounts,
                        Ids = pinnedIds,
                        Count = members,
                        HasOrigin = Arguments.Flag(origin.HasValue),
                        Origin = origin.GetValueOrDefault(),
                    };
                    Check(Api.roomtone_set_population(handle, &population));
                }
            }
        }

        /// <summary>Replaces the whole list.</summary>
        public void SetObjects(SoundObject[] objects, int? count = null)
        {
            using (Begin())
            {
                uint used = Arguments.Count(nameof(objects), objects, count);
                Check(Api.roomtone_set_objects(handle, scratch.Objects(objects, used), used));
            }
        }

        /// <summary>Gives a unit direction to cast in, until this frame's budget is spent.</summary>
        public bool NextRay(out Vec3 direction)
        {
            using (Begin())
            {
                var next = default(Vec3);
                int count = Check(Api.roomtone_next_rays(handle, &next, 1));
                direction = next;
                return count > 0;
            }
        }

        /// <summary>Fills the array, or spends this frame's budget, and returns how many it gave.</summary>
        public int NextRays(Vec3[] directions)
        {
            using (Begin())
            {
                uint capacity = Arguments.Count(nameof(directions), directions, null);
                fixed (Vec3* pinned = directions)
                {
                    return Check(Api.roomtone_next_rays(handle, pinned, capacity));
                }
            }
        }

        /// <summary>With no origin, it began where the listener is at the next commit.</summary>
        public void AddRay(RayResult ray, Vec3? origin = null)
        {
            using (Begin())
            {
                Ray one = scratch.Ray(ref ray);
                Check(Api.roomtone_add_rays(handle, scratch.Point(origin), &one, 1));
            }
        }

        public void AddRays(RayResult[] rays, int? count = null, Vec3? origin = null)
        {
            using (Begin())
            {
                uint used = Arguments.Count(nameof(rays), rays, count);
                Check(Api.roomtone_add_rays(handle, scratch.Point(origin), scratch.Rays(rays, used), used));
            }
        }

        public void AddObjectRays(string id, RayResult[] rays, int? count = null)
        {
            using (Begin())
            {
                uint used = Arguments.Count(nameof(rays), rays, count);
                Check(Api.roomtone_add_object_rays(handle, scratch.Text(id), scratch.Rays(rays, used), used));
            }
        }

        /// <summary>Rays that were cast from its position give it the reverb there.</summary>
        public void Play(OneShot shot, RayResult[] rays = null, int? count = null)
        {
            using (Begin())
            {
                Native.OneShot native = scratch.OneShot(shot);
                native.RayCount = Arguments.OptionalCount(nameof(rays), rays, count);
                native.Rays = scratch.Rays(rays, native.RayCount);
                Check(Api.roomtone_play(handle, &native));
            }
        }

        public void PutZone(GameZone zone)
        {
            using (Begin())
            {
                Zone native = scratch.Zone(zone);
                fixed (double* points = zone.Points)
                {
                    native.Points = points;
                    Check(Api.roomtone_put_zone(handle, &native));
                }
            }
        }

        public void RemoveZone(string id)
        {
            using (Begin())
            {
                Check(Api.roomtone_remove_zone(handle, scratch.Text(id)));
            }
        }

        public void ClearZones()
        {
            using (Begin())
            {
                Check(Api.roomtone_clear_zones(handle));
            }
        }
    }
}
