#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Mono: falling water, from close by.
[[nodiscard]] Planes fountain(std::size_t frames, Random& random);
/// Stereo: steady rain on ground, leaves and puddles.
[[nodiscard]] Planes rain(std::size_t frames, Random& random);
/// Stereo: rain on a metal roof, from beneath it, and a gutter.
[[nodiscard]] Planes rain_roof(std::size_t frames, Random& random);
/// Stereo: the swell overhead, and rising bubbles.
[[nodiscard]] Planes underwater(std::size_t frames, Random& random);

}  // namespace roomtone::bank
