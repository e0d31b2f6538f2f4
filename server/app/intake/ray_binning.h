#pragma once

#include "core/model/ray_bins.h"
#include "core/model/scene.h"
#include "io/wire/message.h"

namespace roomtone {

/// Adds rays that hit the scene's material number `material`. `listener` is where the listener is now.
void bin_hits(const wire::Rays& rays, std::size_t material, const Scene& scene, Vec3 listener, RayBins& bins);

void bin_misses(const wire::Points& misses, const Axes& axes, Vec3 listener, RayBins& bins);

}  // namespace roomtone
