#include "app/intake/place_sensors.h"

#include <algorithm>

namespace roomtone {
namespace {

constexpr std::size_t most_rays_kept = 4'096;
constexpr std::size_t most_casts_kept = 512;

}  // namespace

PlaceSensors::PlaceSensors(const Scene& scene, NoteUnknown note_unknown)
    : sensed_{.world = {.axes = scene.world.axes}, .materials = scene.materials},
      reader_(sensed_, std::move(note_unknown)),
      listener_(sensed_),
      objects_(sensed_, reader_) {}

bool PlaceSensors::suits(const Scene& scene) const {
    const auto values = [](const Material& material) {
        return std::tie(material.name, material.absorption.low, material.absorption.mid,
                        material.absorption.high, material.solidity);
    };
    return scene.world.axes.name == sensed_.world.axes.name &&
           std::ranges::equal(scene.materials, sensed_.materials, {}, values, values);
}

void PlaceSensors::learn_from(const PlaceSensors& earlier) {
    for (const Cast& cast : earlier.casts_) {
        take(cast);
    }
}

void PlaceSensors::observe(const wire::Snapshot& snapshot, Seconds now) {
    take({snapshot.rays, snapshot.character, now});
    objects_.observe(snapshot.objects, now);
}

void PlaceSensors::forget_listener() {
    listener_.emplace(sensed_);
    casts_.clear();
    rays_kept_ = 0;
}

void PlaceSensors::take(const Cast& cast) {
    listener_->observe(reader_.read(cast.rays), reader_.in_metres(cast.position), cast.time);
    if (cast.rays.size() == 0) {
        return;
    }
    rays_kept_ += casts_.emplace_back(cast).rays.size();
    while (casts_.size() > most_casts_kept || rays_kept_ - casts_.front().rays.size() >= most_rays_kept) {
        rays_kept_ -= casts_.front().rays.size();
        casts_.pop_front();
    }
}

}  // namespace roomtone
