#include <doctest/doctest.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

// In the numbered city, channels 1 to 4 are the streets, 5 and 6 the park, and 7 and 8 the rooftops.
// A mono or stereo bed has the power of its own channels, so one channel speaks for each.
Recording heard_at(Studio& city, Vec3 position) {
    return city.render(standing({listener(position)}), 0.3).between(0.1, 0.3);
}

double power_of_beds_db(const Recording& heard) {
    double power = 0;
    for (const std::size_t channel : {1, 5, 7}) {
        power += std::pow(10, heard.channel_db(channel) / 10);
    }
    return power_db(power);
}

TEST_CASE("on the park's edge both beds are 3 dB down") {
    Studio city;
    const Recording edge = heard_at(city.numbered_city(), {0, 150, 0});
    for (std::size_t channel = 1; channel <= 6; ++channel) {
        CHECK(edge.channel_db(channel) == Near{-3.01, 0.02});
    }
    CHECK(heard_at(city, {0, 139, 0}).channel_db(5) < -100);
    CHECK(heard_at(city, {0, 161, 0}).channel_db(1) < -100);
}

TEST_CASE("total power is constant on a run into the park, and a climb to the rooftops") {
    Studio city;
    city.numbered_city();
    for (const Vec3 velocity : {Vec3{0, 5, 0}, Vec3{0, 0, 10}, Vec3{0, 8, 9}}) {
        Script script;
        for (int frame = 0; frame < 8 * 30; ++frame) {
            script.at(frame / 30.0, snapshot({listener(Vec3{-40, 135, 0} + velocity * (frame / 30.0))}));
        }
        const Take take = city.render(script, 8);
        REQUIRE(take.after(7.8).channel_db(1) < -60);
        for (int step = 1; step < 39; ++step) {
            CHECK(power_of_beds_db(take.between(step * 0.2, step * 0.2 + 0.2)) == Near{0, 0.1});
        }
    }
}

TEST_CASE("street level loses its highs as the listener climbs") {
    Studio city;
    city.numbered_city().sound("city18.wav", [] {
        Channels channels(18, Samples(sample_rate));
        channels[0] = sine();
        channels[1] = sine({.hz = 8'000});
        return channels;
    }());
    const auto tilt_at = [&](double height) {
        const Recording heard = heard_at(city, {0, 0, height});
        return heard.gain_db(8'000) - heard.gain_db(200);
    };
    CHECK(tilt_at(2) == Near{0, 0.01});
    CHECK(tilt_at(25) < -5);
    CHECK(tilt_at(50) < -30);
}

TEST_CASE("each branch takes its share of what its earlier siblings left") {
    Studio studio(R"(
        branch = [{ name = "a", share = 0.5 }, { name = "b", share = 0.5, gain_db = -6 }, { name = "c" },
                  { name = "c/d", share = 0.2 }]
        bed.a = { file = "n.wav", channels = [1], branch = "a" }
        bed.b = { file = "n.wav", channels = [2], branch = "b" }
        bed.d = { file = "n.wav", channels = [3], branch = "c/d" })");
    const Recording heard = heard_at(studio.sound("n.wav", numbered_channels(3)), {});
    CHECK(heard.channel_db(1) == Near{power_db(0.5), 0.01});
    CHECK(heard.channel_db(2) == Near{power_db(0.25) - 6, 0.01});
    CHECK(heard.channel_db(3) == Near{power_db(0.05), 0.01});
}

TEST_CASE("any parameter of a sound may follow curves") {
    Studio studio(R"(
        [bed.tone]
        file = "tone.wav"
        gain_db = { "var.a" = [[0, 0], [1, -4]], height = [[0, 0], [10, -2]] }
        when = { "var.a" = [[0, 1], [1, 0]] }
        pitch = { "var.a" = [[0, 1], [1, 2]] }
        lowpass_hz = { "var.a" = [[0, 900], [1, 100]] })");
    studio.sound("tone.wav", {sine()});
    const Take take = studio.render(standing({variable("a", 0.5), R"("height": 99)"}), 0.6);
    CHECK(take.between(0.1, 0.6).gain_db(300) == Near{-2 - 2 - 6.02 - 3.01, 0.05});
}

}  // namespace
}  // namespace roomtone::test
