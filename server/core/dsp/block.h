#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/units.h"

namespace roomtone {

inline constexpr std::size_t max_speakers = 8;

/// The most floats in one vector, on any instruction set that the kernels use.
inline constexpr std::size_t max_lanes = 16;

using Channel = std::array<float, block_frames>;

/// One block of audio. Speakers that the layout lacks stay silent.
struct alignas(64) Block {
    std::array<Channel, max_speakers> speakers{};
};

[[nodiscard]] inline float peak_of(const Channel& channel) noexcept {
    // Several running maxima let the compiler use vectors without reordering the arithmetic.
    std::array<float, max_lanes> peaks{};
    for (std::size_t frame = 0; frame < block_frames; frame += max_lanes) {
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            peaks[lane] = std::max(peaks[lane], std::abs(channel[frame + lane]));
        }
    }
    return *std::ranges::max_element(peaks);
}

/// Multiplies by a gain that goes from `from`, at the frame before the block, to `to` at its last.
inline void apply_ramp(Channel& channel, float from, float to) noexcept {
    const float step = (to - from) / block_frames;
    for (int frame = 0; frame < int{block_frames}; ++frame) {
        channel[frame] *= from + step * static_cast<float>(frame + 1);
    }
}

}  // namespace roomtone
