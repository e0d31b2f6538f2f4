#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// The reverberation alone of `dry`, in 1, 2 or 4 unlike channels that have its power between them.
/// It is longer than `dry` by its tail.
[[nodiscard]] Planes reverberation(std::span<const float> dry, std::size_t channels, Seconds decay);

/// A mono sound with its reverberation at `level`.
[[nodiscard]] Signal with_reverberation(Signal sound, Seconds decay, Decibels level);

}  // namespace roomtone::bank
