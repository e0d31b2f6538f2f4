#include "core/dsp/speaker_feed.h"

#include <doctest/doctest.h>

#include "processed.h"
#include "support/near.h"

namespace roomtone::test {
namespace {

constexpr std::size_t frames = 100 * block_frames;

Channels noises(std::size_t count) {
    Channels channels;
    for (std::size_t i = 0; i < count; ++i) {
        channels.push_back(noise(1, i + 1));
        channels.back().resize(frames);
    }
    return channels;
}

TEST_CASE("with no settings the feed changes no sample, on any layout") {
    for (const Layout& layout : named_layouts()) {
        const Channels input = noises(layout.speakers);
        CHECK(processed(SpeakerFeed(layout, {}), input).channels == input);
    }
}

TEST_CASE("each speaker gets its own trim and delay, and all of them the volume") {
    const std::array<std::ptrdiff_t, 4> delays{0, 1, 300, 4'800};
    FeedSettings settings{.volume = {-6}};
    for (std::size_t i = 0; i < delays.size(); ++i) {
        settings.speakers[i] = {{2.0 * static_cast<double>(i)},
                                Seconds{static_cast<double>(delays[i]) / sample_rate}};
    }
    const Channels input = noises(4);
    const Recording heard = processed(SpeakerFeed(quad_layout, settings), input);
    for (std::size_t i = 0; i < delays.size(); ++i) {
        const Gain gain = to_gain({2.0 * static_cast<double>(i) - 6});
        Samples expected(frames);
        std::transform(input[i].begin(), input[i].end() - delays[i], expected.begin() + delays[i],
                       [&](float sample) { return sample * gain.value; });
        CHECK(heard.channels[i] == expected);
    }
}

TEST_CASE("an LFE goes where a WAV file has it, and only once") {
    const Layout layout = with_lfe(quad_layout);
    CHECK(layout.name == "4.1");
    CHECK(channel_of(Role::lfe, layout) == 2);
    CHECK(layout.places[channel_of(Role::rear_right, layout).value()].degrees == 135);
    CHECK(channel_of(Role::lfe, with_lfe(stereo_layout)) == 2);
    CHECK(with_lfe(five_one_layout).speakers == 6);
}

/// A tone on the last speaker of 4.1: what is left there, and then what the LFE has.
Recording crossed_over(double hz, const FeedSettings::Subwoofer& subwoofer) {
    Channels input(5, Samples(sample_rate));
    input[4] = sine({.hz = hz});
    const Recording heard =
        processed(SpeakerFeed(with_lfe(quad_layout), {.subwoofer = subwoofer}), input).after(0.3);
    CHECK(Recording{{heard.channels[0], heard.channels[1], heard.channels[3]}}.peak_db() == silence_db);
    return {{heard.channels[4], heard.channels[2]}};
}

double gain_db(const Recording& heard, std::size_t channel, double hz) {
    return Recording{{heard.channels[channel]}}.gain_db(hz);
}

TEST_CASE("the subwoofer takes over the bass at 24 dB an octave, and the two add up flat") {
    for (const double hz : {25.0, 50.0, 100.0, 200.0, 1'000.0}) {
        CAPTURE(hz);
        Recording heard = crossed_over(hz, {{100}});
        const double ratio = std::pow(hz / 100, 4);
        CHECK(gain_db(heard, 0, hz) == Near{amplitude_db(ratio / (1 + ratio)), 0.1});
        CHECK(gain_db(heard, 1, hz) == Near{amplitude_db(1 / (1 + ratio)), 0.1});
        std::ranges::transform(heard.channels[0], heard.channels[1], heard.channels[0].begin(), std::plus{});
        CHECK(gain_db(heard, 0, hz) == Near{0, 0.01});
    }
}

TEST_CASE("a subwoofer has its own gain, and can leave the bass in the other speakers") {
    const Recording heard = crossed_over(30, {{120}, {-10}, false});
    CHECK(gain_db(heard, 0, 30) == Near{0, 0.01});
    CHECK(gain_db(heard, 1, 30) == Near{-10, 0.1});
}

TEST_CASE("no setting takes any speaker past -1 dBTP") {
    Samples square = sine({.hz = 45, .peak = 50});
    std::ranges::for_each(square, [](float& sample) { sample = std::clamp(sample, -2.0F, 2.0F); });
    Samples hiss = noise(1);
    std::ranges::for_each(hiss, [](float& sample) { sample *= 20; });

    FeedSettings loudest{.volume = {12}, .subwoofer = {{{250}, {12}}}};
    loudest.speakers.fill({{12}, Seconds{0.001}});
    for (const FeedSettings& settings :
         {FeedSettings{.volume = {3}}, FeedSettings{.subwoofer = {{{80}}}}, loudest}) {
        for (const Samples& material : {square, hiss}) {
            const Channels from_engine(8, processed(Limiter(1), {material}).channels[0]);
            for (const Samples& channel :
                 processed(SpeakerFeed(seven_one_layout, settings), from_engine).channels) {
                CHECK(true_peak_db(channel) <= -1);
                CHECK(true_peak_db(channel) > -4);
            }
        }
    }
}

TEST_CASE("a subwoofer that is limited does not duck the other speakers") {
    const Samples both = low_and_high();
    const Recording heard = processed(SpeakerFeed(with_lfe(stereo_layout), {.subwoofer = {{{250}, {12}}}}),
                                      {both, both, Samples(both.size())})
                                .after(0.3);
    REQUIRE(Recording{{heard.channels[2]}}.peak_db() == Near{-2, 0.5});
    CHECK(gain_db(heard, 0, 5'000) == Near{0, 0.01});
}

}  // namespace
}  // namespace roomtone::test
