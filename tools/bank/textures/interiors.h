#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Stereo: a dozen conversations, cutlery and glasses.
[[nodiscard]] Planes restaurant(std::size_t frames, Random& random);
/// Stereo: a transformer, motors, a fan and a compressor, between concrete walls.
[[nodiscard]] Planes machine_room(std::size_t frames, Random& random);
/// Stereo: drips into pools, and air in the passages.
[[nodiscard]] Planes cave(std::size_t frames, Random& random);

}  // namespace roomtone::bank
