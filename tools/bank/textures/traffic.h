#pragma once

#include "bank/textures/texture.h"

namespace roomtone::bank {

/// Stereo: waiting engines and passing cars.
[[nodiscard]] Planes traffic_idle(std::size_t frames, Random& random);
/// Stereo: revs, horns and skids.
[[nodiscard]] Planes traffic_panic(std::size_t frames, Random& random);
/// Mono, one-shot: a car horn, held for most of the length.
[[nodiscard]] Planes horn(std::size_t frames, Random& random);

}  // namespace roomtone::bank
