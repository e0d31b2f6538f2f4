#pragma once

#include <algorithm>

#include <doctest/doctest.h>

#include "bank/textures/texture.h"
#include "support/recording.h"

namespace roomtone::test {

/// A texture by name, which is known not to be silent.
[[nodiscard]] inline Recording made_texture(std::string_view name, double seconds, std::uint64_t seed = 1) {
    const auto texture = std::ranges::find(bank::all_textures(), name, &bank::Texture::name);
    REQUIRE(texture != bank::all_textures().end());
    Random random(seed, name);
    Recording made{texture->make(bank::frames_in(seconds), random)};
    REQUIRE(made.rms_db() > -40);
    return made;
}

}  // namespace roomtone::test
