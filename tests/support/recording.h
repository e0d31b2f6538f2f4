#pragma once

#include <cmath>
#include <initializer_list>

#include "core/dsp/block.h"
#include "support/sounds.h"

namespace roomtone::test {

enum Speaker : std::uint8_t { front_left, front_right, rear_left, rear_right };

/// What exact silence measures, so that levels can always be subtracted.
inline constexpr double silence_db = -300;

[[nodiscard]] inline double power_db(double power) {
    return power == 0 ? silence_db : 10 * std::log10(power);
}
[[nodiscard]] inline double amplitude_db(double amplitude) {
    return power_db(amplitude * amplitude);
}

/// Audio at 48 kHz, and ways to measure it. Levels are in decibels, and sum the channels' powers.
struct Recording {
    Channels channels;

    void append(const Block& block);

    [[nodiscard]] double seconds() const;
    [[nodiscard]] Recording between(double start, double end) const;
    [[nodiscard]] Recording after(double start) const { return between(start, seconds()); }
    [[nodiscard]] Recording speakers(std::initializer_list<Speaker> wanted) const;
    [[nodiscard]] Recording left() const { return speakers({front_left, rear_left}); }
    [[nodiscard]] Recording right() const { return speakers({front_right, rear_right}); }
    /// Butterworth, of the 8th order.
    [[nodiscard]] Recording above(double hz) const;
    [[nodiscard]] Recording below(double hz) const;

    [[nodiscard]] double rms_db() const;
    [[nodiscard]] double peak_db() const;
    /// The gain that a sine of this pitch and peak has had.
    [[nodiscard]] double gain_db(double hz, double peak = Sine{}.peak) const;
    /// The same as a factor, over the 40 ms around a moment.
    [[nodiscard]] double gain_at(double seconds, double hz = Sine{}.hz) const {
        return std::pow(10, between(seconds - 0.02, seconds + 0.02).gain_db(hz) / 20);
    }
    /// The same for one of `numbered_channels`.
    [[nodiscard]] double channel_db(std::size_t channel) const {
        return gain_db(pitch_of_channel(channel), numbered_peak);
    }
    /// Of a sine in the first channel, in turns, at the recording's first frame.
    [[nodiscard]] double phase_of(double hz) const;
    /// T30: the time to fall by 60 dB, from the backward integral between -5 and -35 dB.
    [[nodiscard]] double decay_seconds() const;

    /// The peak above 4 kHz, with the recording scaled to peak at -12 dBFS. The material must be a
    /// low tone. Silence counts as the worst click, so that no test passes on it.
    /// The first `settling` seconds are only there to fill the filter.
    [[nodiscard]] double click_db(double settling = 0) const;

    bool operator==(const Recording&) const = default;
};

/// Anything under this is no click.
inline constexpr double click_limit_db = -60;

/// The worst click in what `record` makes of a 200 Hz tone at each of eight starting phases.
[[nodiscard]] double worst_click_db(const auto& record, double settling = 0) {
    double worst = silence_db;
    for (int eighths = 0; eighths < 8; ++eighths) {
        worst = std::max(worst, record(Sine{.phase = eighths / 8.0}).click_db(settling));
    }
    return worst;
}

}  // namespace roomtone::test
