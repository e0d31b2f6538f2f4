#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/random.h"

namespace roomtone::bank {

/// Audio at 48 kHz, one vector for each channel.
using Planes = std::vector<std::vector<float>>;

/// A kind of sound that can be made from nothing. Its level is arbitrary: the recipe sets it.
struct Texture {
    std::string_view name;
    std::size_t channels = 1;
    /// Makes exactly `frames` frames. A loop's end runs into its start; a one-shot ends in silence.
    Planes (*make)(std::size_t frames, Random& random) = nullptr;
};

[[nodiscard]] std::span<const Texture> all_textures();

}  // namespace roomtone::bank
