#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// A kind of sound that can be made from nothing. Its level is arbitrary: the recipe sets it.
struct Texture {
    std::string_view name;
    std::size_t channels = 1;
    /// A loop has exactly `frames` frames, and its end runs into its start. A one-shot has at most
    /// that many, and starts and ends in silence.
    Planes (*make)(std::size_t frames, Random& random) = nullptr;
    bool loops = true;
};

[[nodiscard]] std::span<const Texture> all_textures();

}  // namespace roomtone::bank
