#pragma once

#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/base/units.h"

namespace roomtone::bank {

/// One channel of audio, or a control curve at the same rate.
using Signal = std::vector<float>;

[[nodiscard]] constexpr std::size_t frames_in(double seconds) noexcept {
    return static_cast<std::size_t>(seconds * sample_rate);
}

[[nodiscard]] constexpr double seconds_in(std::size_t frames) noexcept {
    return static_cast<double>(frames) / sample_rate;
}

/// Rises from 0 to 1, with no corner at either end.
[[nodiscard]] constexpr double ease(double x) noexcept {
    return x >= 1 ? 1 : x * x * (3 - 2 * x);
}

/// An envelope over `progress` from 0 to 1, whose attack and release are shares of the whole.
[[nodiscard]] constexpr double swell(double progress, double attack, double release) noexcept {
    return ease(progress / attack) * ease((1 - progress) / release);
}

/// One sample of white noise.
[[nodiscard]] constexpr double hiss(Random& random) noexcept {
    return random.between(-1, 1);
}

/// Wanders between `low` and `high`, turning about `rate` times a second, and ends where it began.
[[nodiscard]] Signal drift(std::size_t frames, double rate, double low, double high, Random& random);

/// Calls `sample(progress, frame)` for each frame, with progress from 0 towards 1.
template <typename Sample>
[[nodiscard]] Signal synthesise(std::size_t frames, Sample sample) {
    Signal signal(frames);
    const double step = 1 / static_cast<double>(frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        signal[frame] = static_cast<float>(sample(static_cast<double>(frame) * step, frame));
    }
    return signal;
}

}  // namespace roomtone::bank
