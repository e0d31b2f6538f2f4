#include "core/dsp/playhead.h"

#include <algorithm>
#include <complex>
#include <memory>
#include <numbers>

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/recording.h"
#include "support/targets.h"

namespace roomtone::test {
namespace {

constexpr std::size_t frames = 8 * block_frames;
constexpr std::size_t first_frame = 100;

Samples played(double hz, double speed) {
    const Samples source = sine({.hz = hz, .seconds = 0.2, .peak = 1});
    const auto scratch = std::make_unique<Playhead::Scratch>();
    Playhead playhead;
    playhead.jump_to(first_frame);
    playhead.change_speed(speed, false);
    Samples heard;
    for (Row row; heard.size() < frames; playhead.advance()) {
        playhead.read([&](std::size_t first,
                          std::span<float> out) { std::copy_n(&source.at(first), out.size(), out.begin()); },
                      *scratch, row);
        heard.insert(heard.end(), row.samples.begin(), row.samples.begin() + block_frames);
    }
    return heard;
}

/// Of a sine played at `speed`, against the exact one.
double signal_to_noise_db(double hz, double speed) {
    const Samples heard = played(hz, speed);
    double error = 0;
    for (std::size_t i = 0; i < frames; ++i) {
        const double position = first_frame + static_cast<double>(i) * speed;
        error += std::pow(heard[i] - std::sin(2 * std::numbers::pi * hz * position / sample_rate), 2);
    }
    return power_db(0.5) - power_db(error / frames);
}

/// The level at one frequency, through a Blackman-Harris window, whose side lobes are under -90 dB.
double level_db(const Samples& heard, double hz) {
    static const std::vector<double> window = [] {
        std::vector<double> shape;
        while (shape.size() < frames) {
            const double turn = 2 * std::numbers::pi * static_cast<double>(shape.size()) / frames;
            shape.push_back(0.35875 - 0.48829 * std::cos(turn) + 0.14128 * std::cos(2 * turn) -
                            0.01168 * std::cos(3 * turn));
        }
        return shape;
    }();
    const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * hz / sample_rate);
    std::complex<double> sum;
    for (std::size_t i = 0; i < frames; ++i) {
        sum = sum * step + heard[i] * window[i];
    }
    return power_db(std::norm(sum * 2.0 / (0.35875 * frames)));
}

TEST_CASE("a pitched voice is clean to 80 dB at 1 and 8 kHz, on every instruction set") {
    on_each_target([] {
        for (const double speed :
             {0.125, 0.8, 0.9, 0.99999, 1.0, 1.00001, 7.0 / 6, 1.25, 1.5, 2.0, 2.9, 4.0}) {
            CAPTURE(speed);
            CHECK(signal_to_noise_db(1'000, speed) > 80);
            // Above an octave up, 8 kHz comes out where it is filtered away.
            CHECK(signal_to_noise_db(speed <= 2 ? 8'000 : 15'000 / speed, speed) > 80);
        }
    });
}

TEST_CASE("at any pitch, what a tone folds back below 20 kHz is 60 dB down") {
    for (const double speed : {0.25, 0.3, 0.5, 2.0 / 3, 0.75, 0.8, 0.84, 0.97, 1.001, 1.1, 1.25, 1.26, 1.37,
                               1.5, 1.7, 2.2, 3.1, 4.0}) {
        for (int step = 0; step < 24; ++step) {
            const double hz = 900 + 1'000 * step;
            CAPTURE(speed);
            CAPTURE(hz);
            const Samples heard = played(hz, speed);
            for (int image = -3; image <= 3; ++image) {
                const double lands =
                    std::abs(std::remainder((hz + image * sample_rate) * speed, sample_rate));
                if (lands < 20'000 && std::abs(lands - hz * speed) > 100) {
                    CHECK(level_db(heard, lands) < -60);
                }
            }
            if (std::max(hz, hz * speed) < (speed < 0.7 ? 14'500 : 15'000)) {
                CHECK(level_db(heard, hz * speed) == Near{0, 0.3});
            }
        }
    }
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
