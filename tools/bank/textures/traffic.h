#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Stereo: waiting engines and passing cars.
[[nodiscard]] Planes traffic_idle(std::size_t frames, Random& random);
/// Stereo: revs, horns and skids.
[[nodiscard]] Planes traffic_panic(std::size_t frames, Random& random);
/// Mono: one car's engine, at about 1,500 rpm.
[[nodiscard]] Planes engine(std::size_t frames, Random& random);

}  // namespace roomtone::bank
