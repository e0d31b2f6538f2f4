#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Stereo: gusts over open ground.
[[nodiscard]] Planes wind(std::size_t frames, Random& random);
/// Stereo: high on a mountain, with little bass and much whistling.
[[nodiscard]] Planes wind_thin(std::size_t frames, Random& random);
/// Stereo: a hollow wind, and the sand that it drives.
[[nodiscard]] Planes desert(std::size_t frames, Random& random);
/// Stereo: grass, grasshoppers, cicadas and bees.
[[nodiscard]] Planes prairie(std::size_t frames, Random& random);
/// Stereo: leaves, and birds near and far.
[[nodiscard]] Planes forest(std::size_t frames, Random& random);
/// Stereo: crickets.
[[nodiscard]] Planes night(std::size_t frames, Random& random);
/// Stereo: a pond's chorus.
[[nodiscard]] Planes frogs(std::size_t frames, Random& random);

}  // namespace roomtone::bank
