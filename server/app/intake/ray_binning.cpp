#include "app/intake/ray_binning.h"

#include <algorithm>

namespace roomtone {
namespace {

/// What a ray's angle to the wall averages out to, in rooms of ordinary shapes.
constexpr double usual_cosine = 0.7;
/// One ray that grazes a wall must not stand for all of the surface.
constexpr double least_cosine = 0.01;

/// Rays that come late were cast from where the listener was then.
double worth_of(const wire::Points& rays, const Axes& axes, Vec3 listener) {
    return std::exp(-length(rays.origin - listener) / axes.metre / RayBins::memory_metres);
}

double cosine_to_normal(const wire::Rays& rays, std::size_t i, Vec3 direction) {
    if (rays.normals.size() == 0 || rays.normals[i] == Vec3{}) {
        return usual_cosine;
    }
    return std::max(std::abs(dot(direction, normalised(rays.normals[i]))), least_cosine);
}

}  // namespace

void bin_hits(const wire::Rays& rays, std::size_t material, const Scene& scene, Vec3 listener,
              RayBins& bins) {
    const Axes& axes = scene.world.axes;
    const auto& [name, absorption, solidity] = scene.materials[material];
    const double worth = worth_of(rays.hits, axes, listener);
    for (std::size_t i = 0; i < rays.hits.size(); ++i) {
        // Physics engines report this for a ray that starts inside something. It says nothing of the room.
        if (rays.hits[i] == Vec3{}) {
            continue;
        }
        const Vec3 direction = normalised(rays.hits[i]);
        const double metres = length(rays.hits[i]) / axes.metre;
        const std::size_t bin = RayBins::bin_of(axes.up_last(direction));
        bins.bins[bin].add(
            {.rays = 1,
             .hits = 1,
             .blocked = solidity,
             .distance = solidity * metres,
             .volume = solidity * metres * metres * metres / 3,
             .area = solidity * metres * metres / cosine_to_normal(rays, i, direction),
             .absorbing = {solidity * absorption.low, solidity * absorption.mid, solidity * absorption.high}},
            worth);
        bins.material_hits[material * RayBins::size + bin] += static_cast<float>(worth);
    }
}

void bin_misses(const wire::Points& misses, const Axes& axes, Vec3 listener, RayBins& bins) {
    const double worth = worth_of(misses, axes, listener);
    for (std::size_t i = 0; i < misses.size(); ++i) {
        bins.bins[RayBins::bin_of(axes.up_last(normalised(misses[i])))].rays += worth;
    }
}

}  // namespace roomtone
