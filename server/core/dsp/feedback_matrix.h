#pragma once

#include <span>

#include "core/dsp/damping.h"

namespace roomtone {

/// What happens between the ends of a reverb's lines and their starts: they are mixed by a Hadamard matrix,
/// tapped, rotated in pairs, and given the input. None of that loses or gains any power.
struct FeedbackMatrix {
    /// From its value at the frame before the block, to that at the block's last.
    struct Ramp {
        float from = 0;
        float to = 0;
    };

    /// Adds one row of the matrix to a speaker.
    struct Tap {
        std::size_t row = 0;
        Channel* speaker = nullptr;
        Ramp gain;
    };

    /// The sine of each pair's angle.
    std::array<Ramp, reverb_lines / 2> turns{};

    /// Returns the peak of what is tapped, before its gain.
    float process(ReverbLines& lines, const Channel& input, std::span<const Tap> taps) const noexcept;
};

}  // namespace roomtone
