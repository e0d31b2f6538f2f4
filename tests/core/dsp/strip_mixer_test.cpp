#include "core/dsp/strip_mixer.h"

#include <memory>
#include <numbers>

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/recording.h"
#include "support/targets.h"

namespace roomtone::test {
namespace {

/// Mixes each source through a strip of its own. `aim` takes the source's number and the block's.
Recording mix(const Channels& sources, const auto& aim, const Layout& layout = quad_layout) {
    const auto mixer = std::make_unique<StripMixer>(layout);
    std::vector<Strip> strips(sources.size());
    Recording recording{Channels(layout.speakers)};
    for (std::size_t block = 0; block < sources.front().size() / block_frames; ++block) {
        Block out;
        mixer->aim_at(out, nullptr);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            std::copy_n(&sources[i][block * block_frames], block_frames,
                        mixer->add(strips[i], aim(i, block)).samples.begin());
        }
        mixer->flush();
        recording.append(out);
    }
    return recording;
}

Recording mix_steady(double hz, const StripTarget& target, const Layout& layout = quad_layout) {
    return mix(
               {sine({.hz = hz, .seconds = 0.25})}, [&](auto, auto) { return target; }, layout)
        .between(0.1, 0.2);
}

TEST_CASE("panning keeps the power constant, in every layout and on every instruction set") {
    on_each_target([] {
        for (const Layout& layout : all_layouts) {
            for (int step = 0; step < 12; ++step) {
                const float reach = static_cast<float>(step % 4) / 3;
                const auto angle = static_cast<float>(step);
                const Bearing bearing{reach * std::sin(angle), reach * std::cos(angle)};
                CHECK(mix_steady(200, {.bearing = bearing}, layout).gain_db(200) == Near{0, 0.01});
            }
        }
    });
}

TEST_CASE("the low-pass is 3 dB down at its cutoff, and falls 12 dB an octave") {
    on_each_target([] {
        CHECK(mix_steady(100, {.lowpass = {1'000}}).gain_db(100) == Near{0, 0.02});
        CHECK(mix_steady(1'000, {.lowpass = {1'000}}).gain_db(1'000) == Near{-3.01, 0.05});
        CHECK(mix_steady(2'000, {.lowpass = {500}}).gain_db(2'000) == Near{-24.2, 0.3});
        CHECK(mix_steady(10'000, {.lowpass = {10'000}}).gain_db(10'000) == Near{-3.01, 0.1});
        CHECK(mix_steady(19'000, {}).gain_db(19'000) == Near{0, 0.001});
    });
}

TEST_CASE("strips that share a tile do not disturb each other") {
    const Channels sources = numbered_channels(37);
    const auto aim = [](std::size_t i, std::size_t) {
        const Hertz own_pitch{static_cast<float>(pitch_of_channel(i + 1))};
        return StripTarget{.gain = to_gain({-static_cast<double>(i)}),
                           .lowpass = i % 3 == 0 ? own_pitch : open_lowpass};
    };
    on_each_target([&] {
        const Recording heard = mix(sources, aim).between(0.3, 0.5);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            CHECK(heard.channel_db(i + 1) == Near{-static_cast<double>(i) - (i % 3 == 0 ? 3.01 : 0), 0.03});
        }
    });
}

TEST_CASE("jumps in gain, direction and cutoff do not click") {
    const std::array<StripTarget, 6> jumps{{{.bearing = {1, 0}},
                                            {.bearing = {-1, 0}},
                                            {.lowpass = {10}},
                                            {},
                                            {.lowpass = {250}, .bearing = {0, -1}},
                                            {.gain = {0}}}};
    on_each_target([&] {
        CHECK(worst_click_db([&](Sine wave) {
                  return mix({sine(wave)},
                             [&](auto, std::size_t block) { return jumps[block / 25 % jumps.size()]; });
              }) < click_limit_db);
    });
}

}  // namespace
}  // namespace roomtone::test
