#include "app/intake/ray_reader.h"

namespace roomtone {

RayReader::RayReader(const Scene& scene, NoteUnknown note_unknown)
    : axes_(scene.world.axes), note_unknown_(std::move(note_unknown)) {
    for (std::size_t i = 0; i < scene.materials.size(); ++i) {
        materials_.emplace(folded(scene.materials[i].name), i);
    }
}

std::vector<Ray> RayReader::read(const wire::RayCast& cast) const {
    std::vector<Ray> rays;
    rays.reserve(cast.size());
    const auto add = [&](const wire::Points& ends, std::optional<std::size_t> material,
                         const wire::Points& normals) {
        for (std::size_t i = 0; i < ends.size(); ++i) {
            // Physics engines report no length for a ray that starts inside something. It says nothing of the
            // room.
            if (const Vec3 end = in_metres(ends[i]); length(end) > 0) {
                const bool has_normal = normals.size() > 0 && length(normals[i]) > 0;
                rays.push_back({in_metres(ends.origin), normalised(end), length(end), material,
                                has_normal ? axes_.up_last(normalised(normals[i])) : Vec3{}});
            }
        }
    };
    add(cast.misses, std::nullopt, {});
    for (const wire::Rays& group : cast.hits) {
        const auto material = materials_.find(folded(group.material));
        if (material == materials_.end()) {
            note_unknown_("material." + group.material);
        }
        add(group.hits, material == materials_.end() ? 0 : material->second, group.normals);
    }
    return rays;
}

}  // namespace roomtone
