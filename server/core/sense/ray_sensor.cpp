#include "core/sense/ray_sensor.h"

#include <algorithm>

#include "core/sense/acoustics.h"

namespace roomtone {

RaySensor::RaySensor(const Scene& scene)
    : axes_(scene.world.axes), memory_(scene.materials), outline_(scene.materials) {
    surroundings_.materials.resize(scene.materials.size());
}

void RaySensor::observe(std::span<const Ray> rays, Vec3 position, Seconds now) {
    if (!rays.empty()) {
        const double keep = memory_.add(rays, position, now);
        outline_.add(rays, keep, position, memory_.storey());
    }
    outline_.look_from(position);
    if (rays.empty() || memory_.empty()) {
        return;
    }
    const Survey place = survey(memory_);
    surroundings_ = {.known = true,
                     .indoor = place.indoor,
                     .size = std::cbrt(place.volume),
                     .width = std::clamp(outline_.width(), 0.0, Surroundings::boundless),
                     .height = place.height,
                     .materials = place.materials,
                     .openings = place.openings,
                     .acoustics = acoustics_of(place, outline_.walls(), memory_.storey().ceiling, axes_)};
}

}  // namespace roomtone
