#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Mono: about eight people in a panic.
[[nodiscard]] Planes pedestrians_small(std::size_t frames, Random& random);
/// Stereo: about forty, further off.
[[nodiscard]] Planes pedestrians_large(std::size_t frames, Random& random);
/// Mono: a few growling creatures.
[[nodiscard]] Planes infected_small(std::size_t frames, Random& random);
/// Stereo: a horde, and the screams of those it catches.
[[nodiscard]] Planes infected_large(std::size_t frames, Random& random);

}  // namespace roomtone::bank
