#include <array>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

/// A loop reaches the speakers in two ways: streamed as a bed, or from memory as an emitter.
constexpr std::array both_ways{"bed.a.file = 'loop'", "emitter.a = { file = 'loop', position = [0, 1, 0] }"};

Take looped(const char* scene, const Samples& samples, const Saving& saving, double seconds) {
    return Studio(scene)
        .sound("loop", {samples}, saving)
        .render(standing(), seconds, {.layout = mono_layout});
}

/// The quietest and the loudest that a 200 Hz tone gets, cycle by cycle.
std::pair<double, double> level_range_db(const Recording& heard) {
    std::pair<double, double> range{0, silence_db};
    for (int cycle = 0; cycle + 1 < heard.seconds() * 200; ++cycle) {
        const double level =
            heard.between(cycle / 200.0, (cycle + 1) / 200.0).rms_db() - amplitude_db(Sine{}.peak) + 3.01;
        range = {std::min(range.first, level), std::max(range.second, level)};
    }
    return range;
}

void check_seamless(Codec codec, std::initializer_list<int> rates) {
    for (const char* const scene : both_ways) {
        for (const int rate : rates) {
            INFO(std::string(scene), " at ", rate, " Hz");
            CHECK(worst_click_db([&](Sine wave) {
                      wave.seconds = 0.6;
                      wave.rate = rate;
                      const Take take = looped(scene, sine(wave), {codec, rate}, 1.5);
                      const auto [quietest, loudest] = level_range_db(take.after(0.1));
                      CHECK(quietest > -1);
                      CHECK(loudest < 1);
                      return take;
                  }) < click_limit_db);
        }
    }
}

TEST_CASE("WAV loops are seamless at any rate") {
    check_seamless(Codec::pcm16, {8'000, 11'025, 44'100, 48'000, 96'000});
}

TEST_CASE("FLAC loops are seamless at any rate") {
    check_seamless(Codec::flac, {22'050, 44'100, 48'000, 192'000});
}

TEST_CASE("Vorbis loops are seamless at any rate") {
    check_seamless(Codec::vorbis, {22'050, 44'100, 48'000});
}

TEST_CASE("Opus loops are seamless at any rate") {
    check_seamless(Codec::opus, {16'000, 24'000, 48'000});
}

TEST_CASE("MP3 loops are seamless at any rate") {
    check_seamless(Codec::mp3, {22'050, 44'100, 48'000});
}

TEST_CASE("a 44.1 kHz loop drifts less than a sample in a hundred turns") {
    // 11,025 + 441 frames are 52 cycles, and 12,480 frames at 48 kHz. The other is no whole number there.
    for (const auto& [frames, cycles] : {std::pair{11'466, 52}, {11'000, 50}}) {
        const double seconds = frames / 44'100.0;
        const double hz = cycles / seconds;
        const Samples tone = sine({.hz = hz, .seconds = seconds, .rate = 44'100});
        for (const char* const scene : both_ways) {
            for (const Codec codec : {Codec::pcm16, Codec::flac, Codec::vorbis}) {
                const Take take = looped(scene, tone, {codec, 44'100}, 27);
                const double turns =
                    take.between(26.3, 26.8).phase_of(hz) - take.between(0.3, 0.8).phase_of(hz) - 26 * hz;
                CHECK(std::remainder(turns, 1) * sample_rate / hz == Near{0, 1});
            }
        }
    }
}

TEST_CASE("ends that do not match are repaired, and the loop keeps its length") {
    for (const char* const scene : both_ways) {
        for (const std::size_t frames : {24'030, 24'060, 24'120}) {
            for (const Codec codec : {Codec::pcm16, Codec::vorbis}) {
                INFO(std::string(scene), ", ", frames, " frames");
                CHECK(worst_click_db([&](Sine wave) {
                          wave.seconds = static_cast<double>(frames) / sample_rate;
                          const Take take = looped(scene, sine(wave), {codec}, 1.8);
                          CHECK(take.between(0.2, 0.9) ==
                                take.between(0.2 + wave.seconds, 0.9 + wave.seconds));
                          CHECK(level_range_db(take.after(0.1)).first > -3);
                          return take;
                      }) < click_limit_db);
            }
        }
    }
}

TEST_CASE("loops of a few milliseconds do not click") {
    for (const char* const scene : both_ways) {
        for (const int frames : {100, 180, 300, 540, 2'000}) {
            INFO(std::string(scene), ", ", frames, " frames");
            const auto record = [&](Sine wave) {
                wave.seconds = static_cast<double>(frames) / sample_rate;
                const Take take = looped(scene, sine(wave), {Codec::pcm16}, 0.3);
                CHECK(take.after(0.1).rms_db() > -22);
                return take;
            };
            CHECK(worst_click_db(record, 0.1) < click_limit_db);
        }
    }
}

TEST_CASE("a single cycle is played as it is") {
    const Take take = looped(both_ways[0], sine({.seconds = 0.005}), {}, 0.5);
    CHECK(take.after(0.1).gain_db(200) == Near{0, 0.01});
    CHECK(take.after(0.1).above(1'000).after(0.1).rms_db() < -100);
}

TEST_CASE("a loop whose ends match is played sample for sample") {
    const Samples source = noise(0.3);
    const Samples heard = looped(both_ways[0], source, {}, 1).between(0.3, 0.9).channels[0];
    const auto start = std::ranges::search(heard, source).begin();
    REQUIRE(start != heard.end());
    CHECK(std::equal(start + std::ssize(source), heard.end(), source.begin()));
}

TEST_CASE("a loop that starts with an attack keeps it") {
    Samples drip = noise(0.5);
    for (std::size_t i = 0; i < drip.size(); ++i) {
        drip[i] *= std::exp(-static_cast<float>(i) / 500);
    }
    const double own_level = Recording{{drip}}.rms_db();
    CHECK(looped(both_ways[0], drip, {}, 1.3).between(0.25, 1.25).rms_db() == Near{own_level, 0.2});
}

TEST_CASE("smpl loop points are honoured: the intro plays once, and what follows the loop never") {
    for (const int rate : {44'100, 48'000}) {
        Samples samples;
        for (const double hz : {300, 200, 500}) {
            samples.append_range(sine({.hz = hz, .seconds = 0.4, .rate = rate}));
        }
        for (const char* const scene : both_ways) {
            const Take take =
                looped(scene, samples, {Codec::pcm16, rate, {{rate * 4 / 10, rate * 8 / 10}}}, 3);
            CHECK(take.between(0.1, 0.3).gain_db(300) == Near{0, 0.01});
            CHECK(take.between(0.5, 3).gain_db(200) == Near{0, 0.01});
            CHECK(take.between(0.5, 3).gain_db(500) < -80);
            CHECK(take.click_db(0.5) < click_limit_db);
        }
    }
}

}  // namespace
}  // namespace roomtone::test
