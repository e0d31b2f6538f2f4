#include "core/dsp/playhead.h"

#include <algorithm>
#include <numbers>

#include <doctest/doctest.h>

#include "support/recording.h"
#include "support/targets.h"

namespace roomtone::test {
namespace {

/// Of a sine played at `speed`, against the exact one.
double signal_to_noise_db(double hz, double speed) {
    const Samples source = sine({.hz = hz, .seconds = 0.3, .peak = 1});
    Playhead playhead;
    playhead.change_speed(speed, false);
    double error = 0;
    constexpr std::size_t frames = 8 * block_frames;
    for (std::size_t done = 0; done < frames; done += block_frames, playhead.advance()) {
        Playhead::Window window{};
        std::copy_n(&source.at(playhead.frame()), playhead.window_frames(), window.begin());
        Row row;
        playhead.read(window, row);
        for (std::size_t i = 0; i < block_frames; ++i) {
            const double position = 3 + static_cast<double>(done + i) * speed;
            error +=
                std::pow(row.samples[i] - std::sin(2 * std::numbers::pi * hz * position / sample_rate), 2);
        }
    }
    return power_db(0.5) - power_db(error / frames);
}

TEST_CASE("a pitched voice is clean to 80 dB at 1 and 8 kHz, on every instruction set") {
    on_each_target([] {
        for (const double speed : {0.125, 0.8, 0.99999, 1.0, 1.00001, 1.25, 2.0, 2.9, 4.0}) {
            CAPTURE(speed);
            CHECK(signal_to_noise_db(1'000, speed) > 80);
            CHECK(signal_to_noise_db(8'000, speed) > 80);
        }
    });
}

TEST_CASE("stored samples are widened exactly, whatever their number") {
    on_each_target([] {
        std::vector<std::int16_t> stored{INT16_MIN, INT16_MAX};
        for (std::int16_t next = -17; stored.size() < 40; stored.push_back(next++)) {
            Samples widened(stored.size());
            widen(stored, 0.5F, widened.data());
            CHECK(std::ranges::equal(stored, widened,
                                     [](float before, float after) { return after == before / 2; }));
        }
    });
}

}  // namespace
}  // namespace roomtone::test
