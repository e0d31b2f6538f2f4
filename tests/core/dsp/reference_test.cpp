// The kernels against the same sums written plainly, in double precision.

#include <bit>
#include <complex>
#include <memory>
#include <numbers>
#include <ranges>

#include <doctest/doctest.h>

#include "core/base/random.h"
#include "core/dsp/ears.h"
#include "core/dsp/locator.h"
#include "core/dsp/reverb.h"
#include "core/dsp/strip_mixer.h"
#include "support/near.h"
#include "support/recording.h"
#include "support/targets.h"

namespace roomtone::test {
namespace {

using std::numbers::pi;

struct Tone {
    double hz = 0;
    double speed = 1;
    double cutoff = 0;
    double angle = 0;
    double gain = 0;

    /// What a Butterworth low-pass, made by the bilinear transform, leaves of it once it has settled.
    [[nodiscard]] double at(std::size_t frame) const {
        const std::complex s(0.0,
                             std::tan(pi * hz * speed / sample_rate) / std::tan(pi * cutoff / sample_rate));
        const std::complex wave =
            std::polar(gain, 2 * pi * hz * speed * static_cast<double>(frame) / sample_rate);
        return (wave / (s * s + std::numbers::sqrt2 * s + 1.0)).imag();
    }

    [[nodiscard]] double in(const roomtone::Speaker& corner) const {
        return std::max(std::cos(angle - corner.degrees * pi / 180), 0.0);
    }
};

struct Comparison {
    void add(double made, double exact) {
        signal += exact * exact;
        error += (made - exact) * (made - exact);
    }
    [[nodiscard]] double signal_to_error_db() const { return power_db(signal) - power_db(error); }

    double signal = 0;
    double error = 0;
};

Comparison mix_and_compare(const std::vector<Tone>& tones) {
    const auto mixer = std::make_unique<StripMixer>(quad_layout);
    std::vector<Strip> strips(tones.size());
    std::vector<Playhead> playheads(tones.size());
    Block out;
    Send send;
    constexpr std::size_t blocks = 12;
    for (std::size_t block = 0; block < blocks; ++block) {
        mixer->aim_at(out = {}, &(send = {}));
        for (std::size_t i = 0; i < tones.size(); ++i) {
            const Tone& tone = tones[i];
            const auto fetch = [&](std::size_t frame, std::span<float> frames) {
                for (float& sample : frames) {
                    sample = static_cast<float>(
                        std::sin(2 * pi * tone.hz * static_cast<double>(frame++) / sample_rate));
                }
            };
            playheads[i].change_speed(tone.speed, false);
            playheads[i].read(
                fetch, mixer->scratch(),
                mixer->add(strips[i], {.gain = {static_cast<float>(tone.gain)},
                                       .send = {0.5F},
                                       .lowpass = {static_cast<float>(tone.cutoff)},
                                       .bearing = bearing_at(static_cast<float>(tone.angle * 180 / pi))}));
            playheads[i].advance();
        }
        mixer->flush();
    }

    Comparison comparison;
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        const auto sum = [&](const auto& gain_of) {
            double total = 0;
            for (const Tone& tone : tones) {
                total += tone.at((blocks - 1) * block_frames + frame) * gain_of(tone);
            }
            return total;
        };
        comparison.add(send.samples[frame], sum([](const Tone&) { return 0.5; }));
        for (std::size_t corner = 0; corner < quad_layout.speakers; ++corner) {
            comparison.add(out.speakers[corner][frame],
                           sum([&](const Tone& tone) { return tone.in(quad_layout.places[corner]); }));
        }
    }
    return comparison;
}

TEST_CASE("pitched, filtered and panned voices match a reference to 80 dB, on every instruction set") {
    Random random(1, "reference");
    std::vector<Tone> tones(41);
    for (Tone& tone : tones) {
        tone = {random.between(100, 8'000), random.between(0.5, 2), random.between(500, 9'000),
                random.between(-pi, pi), random.between(0.1, 1)};
    }
    on_each_target([&] { CHECK(mix_and_compare(tones).signal_to_error_db() > 80); });
}

TEST_CASE("each ear hears each speaker through its own response, on every instruction set") {
    Random random(1, "head");
    Head head;
    for (auto& ears : head.responses) {
        for (Head::Response& response : ears) {
            std::ranges::generate(response, [&] { return static_cast<float>(random.between(-1, 1)); });
        }
    }
    Channels speakers;
    while (speakers.size() < max_speakers) {
        speakers.push_back(noise(0.02, speakers.size()));
    }
    on_each_target([&] {
        const auto ears = std::make_unique<Ears>(head);
        Block block;
        for (const std::size_t start : {std::size_t{0}, block_frames}) {
            for (std::size_t speaker = 0; speaker < max_speakers; ++speaker) {
                std::copy_n(&speakers[speaker][start], block_frames, block.speakers[speaker].begin());
            }
            ears->hear(block);
        }
        Comparison comparison;
        for (std::size_t i = 0; i < 2 * block_frames; ++i) {
            const std::size_t ear = i % 2;
            double exact = 0;
            for (std::size_t j = 0; j < max_speakers * Head::taps; ++j) {
                const std::size_t speaker = j / Head::taps;
                const std::size_t tap = j % Head::taps;
                exact +=
                    double{head.responses[speaker][ear][tap]} * speakers[speaker][block_frames + i / 2 - tap];
            }
            comparison.add(block.speakers[ear][i / 2], exact);
        }
        CHECK(comparison.signal_to_error_db() > 100);
        CHECK(peak_of(block.speakers[2]) == 0);
    });
}

TEST_CASE("bearings and distance gains match their formulas, on every instruction set") {
    on_each_target([] {
        constexpr std::size_t count = 37;
        Random random(1, "places");
        Locator locator(count, 1);
        for (std::size_t i = 0; i < count; ++i) {
            locator.place(i, {random.between(-20, 20), random.between(-20, 20), 3}, 2, 40);
        }
        const Orientation facing{.right = {0, -1, 0}, .forward = {1, 0, 0}, .up = {0, 0, 1}};
        locator.locate({{}, facing}, {}, count);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 at = locator.position(i);
            const double distance = length(at);
            CHECK(locator.bearing(i).right == Near{-at.y / distance, 1e-6});
            CHECK(locator.bearing(i).front == Near{at.x / distance, 1e-6});
            CHECK(locator.gain(i).value == Near{2 / distance * (40 - distance) / 38, 1e-6});
        }
    });
}

/// The pole of the one-pole low-pass that has that gain at 5 kHz, found by halving.
double pole_with(double gain) {
    double pole = 0.5;
    for (int halving = 2; halving < 50; ++halving) {
        const double has = std::abs((1 - pole) / (1.0 - std::polar(pole, 2 * pi * 5'000 / sample_rate)));
        pole += std::ldexp(has > gain ? 1 : -1, -halving);
    }
    return pole;
}

TEST_CASE("walls match a one-pole filter, on every instruction set") {
    on_each_target([] {
        Random random(1, "poles");
        const auto mixer = std::make_unique<StripMixer>(quad_layout);
        std::vector<Strip> strips(21);
        std::vector<double> states(strips.size());
        Comparison comparison;
        for (int block = 0; block < 3; ++block) {
            Block out;
            Send send;
            std::array<double, block_frames> exact{};
            mixer->aim_at(out, &send);
            for (std::size_t i = 0; i < strips.size(); ++i) {
                const float lpf = 0.04F * static_cast<float>(i + 1);
                const double pole = pole_with(lpf);
                Row& row = mixer->add(strips[i], {.send = {1}, .wall_lpf = lpf, .sudden = true});
                for (std::size_t frame = 0; frame < block_frames; ++frame) {
                    row.samples[frame] = static_cast<float>(random.between(-1, 1));
                    states[i] = pole * states[i] + (1 - pole) * row.samples[frame];
                    exact[frame] += states[i];
                }
            }
            mixer->flush();
            for (std::size_t frame = 0; frame < block_frames; ++frame) {
                comparison.add(send.samples[frame], exact[frame]);
            }
        }
        CHECK(comparison.signal_to_error_db() > 80);
    });
}

TEST_CASE("the reverb's matrix matches a turned Hadamard matrix, on every instruction set") {
    on_each_target([] {
        Random random(1, "matrix");
        const auto any = [&] { return static_cast<float>(random.between(-0.4, 0.4)); };
        alignas(64) ReverbLines before;
        std::ranges::generate(before | std::views::join, any);
        FeedbackMatrix matrix;
        std::ranges::generate(matrix.turns, [&] { return FeedbackMatrix::Ramp{any(), any()}; });
        Block out;
        alignas(64) ReverbLines after = before;
        matrix.process(after, Send{}.samples,
                       std::array{FeedbackMatrix::Tap{6, out.speakers.data(), {1, 0.5F}}});

        Comparison comparison;
        for (std::size_t frame = 0; frame < block_frames; ++frame) {
            const double done = static_cast<double>(frame + 1) / block_frames;
            const auto row = [&](std::size_t number) {
                double sum = 0;
                for (std::size_t line = 0; line < reverb_lines; ++line) {
                    sum += std::popcount(number & line) % 2 == 0 ? before[line][frame] : -before[line][frame];
                }
                return sum;
            };
            comparison.add(out.speakers[0][frame], row(6) * std::lerp(1, 0.5, done));
            for (std::size_t a = 0; a < matrix.turns.size(); ++a) {
                const std::size_t b = reverb_lines - 1 - a;
                const auto [from, to] = matrix.turns[a];
                const std::complex turn =
                    std::polar(1 - done, std::asin(double{from})) + std::polar(done, std::asin(double{to}));
                const std::complex turned = turn * std::complex(row(a), row(b)) / 4.0;
                comparison.add(after[a][frame], turned.real());
                comparison.add(after[b][frame], turned.imag());
            }
        }
        CHECK(comparison.signal_to_error_db() > 100);
    });
}

TEST_CASE("each of the reverb's lines loses 60 dB in the low band's time, on every instruction set") {
    on_each_target([] {
        std::array<std::size_t, reverb_lines> delays{};
        std::ranges::generate(delays, [delay = std::size_t{300}] mutable { return delay += 190; });
        Damping damping(delays);
        damping.set_decay({Seconds{3}, Seconds{1}, Seconds{0.4}});
        alignas(64) ReverbLines lines;
        for (int block = 0; block < 6; ++block) {
            std::ranges::fill(lines | std::views::join, 1.0F);
            damping.process(lines);
        }
        for (std::size_t line = 0; line < reverb_lines; ++line) {
            const double seconds = static_cast<double>(delays[line]) / sample_rate;
            CHECK(lines[line].back() == Near{std::pow(0.001, seconds / 3), 1e-5});
        }
    });
}

/// Noise through walls that change, and then a reverb whose decay does.
Samples walled_and_reverberated() {
    Random random(1, "walls");
    const auto mixer = std::make_unique<StripMixer>(quad_layout);
    const auto reverb = std::make_unique<Reverb>(quad_layout);
    std::vector<Strip> strips(21);
    Samples heard;
    for (int block = 0; block < 60; ++block) {
        Block out;
        Send send;
        mixer->aim_at(out, &send);
        for (Strip& strip : strips) {
            Row& row =
                mixer->add(strip, {.send = {1}, .wall_lpf = static_cast<float>(random.between(0.1, 1))});
            std::ranges::generate(row.samples, [&] { return static_cast<float>(random.between(-0.1, 0.1)); });
        }
        mixer->flush();
        reverb->process(send.samples,
                        {.decay = {Seconds{2}, Seconds{1 + block / 50.0}, Seconds{0.5}},
                         .time = block_time * static_cast<double>(block)},
                        out);
        heard.append_range(out.speakers[rear_left]);
    }
    return heard;
}

TEST_CASE("walls and the reverb are the same to 80 dB on every instruction set") {
    const Samples widest = walled_and_reverberated();
    const double level = Recording{{widest}}.rms_db();
    REQUIRE(level > -40);
    on_each_target([&] {
        Samples error = walled_and_reverberated();
        std::ranges::transform(error, widest, error.begin(), std::minus{});
        CHECK(Recording{{error}}.rms_db() < level - 80);
    });
}

}  // namespace
}  // namespace roomtone::test
