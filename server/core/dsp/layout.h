#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/base/bearing.h"

namespace roomtone {

/// A set of speakers. Sounds are panned among four corners, and corners that share a speaker add
/// their power there.
struct Layout {
    std::string_view name;
    std::size_t speakers = 0;
    std::array<std::uint8_t, 4> speaker_of_corner{};
};

inline constexpr Layout quad_layout{"quad", 4, {0, 1, 2, 3}};
inline constexpr Layout stereo_layout{"stereo", 2, {0, 1, 0, 1}};
inline constexpr Layout mono_layout{"mono", 1, {0, 0, 0, 0}};

/// Best first.
inline constexpr std::array all_layouts{quad_layout, stereo_layout, mono_layout};

/// Where channel `index` of a recording with `count` channels belongs, taking them in WAV order.
/// A count with no standard meaning is spread evenly, clockwise from the left of the front.
[[nodiscard]] Bearing bearing_of_channel(std::size_t index, std::size_t count) noexcept;

}  // namespace roomtone
