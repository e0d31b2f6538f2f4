#pragma once

#include "bank/casting.h"
#include "core/model/axes.h"

namespace roomtone::bank {

/// Metres to the right, forward and up, as a position or a size in a scene or walk with these axes.
[[nodiscard]] std::string written(const Axes& axes, Vec3 metres, bool is_size = false);

/// The text of a walk to the places of `route`, through any night and rain that the parts have, and back.
[[nodiscard]] std::string write_first_walk(std::span<const Part> parts, std::span<const std::string> route,
                                           const Axes& axes);

}  // namespace roomtone::bank
