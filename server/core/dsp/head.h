#pragma once

#include <array>

#include "core/dsp/block.h"

namespace roomtone {

/// What two ears hear of a level ring of speakers, at the engine's rate.
struct Head {
    /// Clockwise from straight ahead. The corners come first, as in quad.
    static constexpr std::array<float, max_speakers> degrees{-45, 45, -135, 135, -90, 90, 0, 180};
    /// 4 ms: the delay between the ears, and all that the head and the outer ear add.
    static constexpr std::size_t taps = 192;
    using Response = std::array<float, taps>;

    /// By speaker, then left ear and right.
    std::array<std::array<Response, 2>, degrees.size()> responses{};
};

}  // namespace roomtone
