#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Quad: the drone that lies under a whole city.
[[nodiscard]] Planes city(std::size_t frames, Random& random);
/// Stereo: leaves and birds.
[[nodiscard]] Planes park(std::size_t frames, Random& random);
/// Stereo: wind, with the city far below.
[[nodiscard]] Planes rooftop(std::size_t frames, Random& random);

}  // namespace roomtone::bank
