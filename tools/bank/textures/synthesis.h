#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "bank/textures/filter.h"
#include "core/base/random.h"
#include "core/base/units.h"

namespace roomtone::bank {

inline constexpr double speed_of_sound = 343;  ///< Metres a second.

/// One channel of audio, or a control curve at the same rate.
using Signal = std::vector<float>;

/// One signal for each channel.
using Planes = std::vector<Signal>;

/// Makes a sound that starts and ends in silence, and is a little different each time.
using Sound = std::function<Signal(Random&)>;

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

/// The sine of an angle in turns, from 0 up. It is within -60 dB, and far faster than `std::sin`.
[[nodiscard]] inline double sine(double turns) noexcept {
    const double x = 1 - 2 * (turns - static_cast<double>(static_cast<std::int64_t>(turns)));
    const double parabola = 4 * x * (1 - std::abs(x));
    return parabola * (0.775 + 0.225 * std::abs(parabola));
}

/// A number for which each octave of the range is as likely, as suits pitches, sizes and lengths.
[[nodiscard]] inline double octaves_between(double low, double high, Random& random) noexcept {
    return low * std::pow(high / low, random.between(0, 1));
}

/// From `low` to `high`, both included.
[[nodiscard]] constexpr int count_between(int low, int high, Random& random) noexcept {
    return static_cast<int>(random.between(low, high + 1));
}

[[nodiscard]] constexpr bool chance(double probability, Random& random) noexcept {
    return random.between(0, 1) < probability;
}

template <typename T, std::size_t count>
[[nodiscard]] constexpr const T& one_of(const std::array<T, count>& choices, Random& random) noexcept {
    return choices[random.next() % count];
}

/// Adds `sound` to `mix` at a time in seconds, and makes `mix` longer if it must.
void add_at(Signal& mix, double time, std::span<const float> sound, double gain = 1);

[[nodiscard]] Signal filtered(Signal signal, Filter filter);

/// The signal under a `swell`.
[[nodiscard]] Signal swelling(Signal signal, double attack, double release);

/// The signal at an RMS of 1, so that unlike sounds can be mixed by number.
[[nodiscard]] Signal levelled(Signal signal);

/// The signal with its peaks rounded off: barely at a `drive` of 1, and heavily at 5.
[[nodiscard]] Signal saturated(Signal sound, double drive);

/// Repeats `grain` about every `period` for `seconds`. Each gap strays by up to `jitter` of itself.
[[nodiscard]] Signal train(std::span<const float> grain, double seconds, double period, double jitter,
                           Random& random);

/// Noise through `colour`, which starts at once and dies away within `seconds`.
[[nodiscard]] Signal burst(double seconds, Filter colour, Random& random);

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
