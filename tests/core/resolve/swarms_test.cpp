#include <numbers>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

Studio& with_voices(Studio& studio) {
    for (int i = 0; i < 8; ++i) {
        studio.sound(fmt::format("voices/{}.wav", i), {noise(0.6 + 0.1 * i, i)});
    }
    return studio;
}

std::string swarm(std::string_view more = "") {
    return fmt::format("[swarm.s]\nkind = 'pedestrian'\nstate = 'panic'\nclips = 'voices'\n{}\n", more);
}

/// That many people in a ring around the listener.
std::string ring(int count, double radius = 20, std::string_view state = "panic") {
    std::vector<double> offsets;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * std::numbers::pi * i / count;
        offsets.insert(offsets.end(), {radius * std::cos(angle), radius * std::sin(angle), 0});
    }
    return fmt::format(R"("populations": [{{"kind": "pedestrian", "state": "{}", "offsets": [{:.3f}]}}])",
                       state, fmt::join(offsets, ","));
}

TEST_CASE("four times the members call four times as often, and are 6 dB louder") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    Studio studio(swarm());
    with_voices(studio);
    std::optional<double> last_level;
    for (const int count : {10, 40, 160}) {
        const Take take = studio.render(standing({ring(count)}), 120);
        CHECK(take.status().calls.at("swarm.s") == Near{count * 0.3 * 120, count * 0.3 * 120 * 0.12});
        if (last_level) {
            CHECK(take.rms_db() - *last_level == Near{6, 1});
        }
        last_level = take.rms_db();
    }
}

TEST_CASE("past its voices, a swarm's loudness still follows the count") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    Studio studio(swarm("gain_db = -20\nmax_voices = 64"));
    with_voices(studio);
    const Take thousand = studio.render(standing({ring(1'000)}), 20);
    const Take ten_thousand = studio.render(standing({ring(10'000)}), 20);
    CHECK(ten_thousand.rms_db() - thousand.rms_db() == Near{10, 1.5});
    CHECK(thousand.rms_db() - studio.render(standing({ring(100)}), 20).rms_db() == Near{10, 1.5});
    CHECK(std::ranges::max(ten_thousand.readings, {}, &Reading::voices).voices <= 64);
}

TEST_CASE("a step to panic is at its level within 150 ms, bursts, and settles") {
    Studio studio(swarm());
    with_voices(studio);
    double early = 0;
    double burst = 0;
    double settled = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Take take = studio.render(standing({ring(160, 20, "idle")}).at(0.2, snapshot({ring(160)})), 4,
                                        {.seed = seed});
        REQUIRE(take.between(0, 0.2).peak_db() == silence_db);
        const auto power = [&](double from, double to) {
            return std::pow(10, take.between(from, to).rms_db() / 10);
        };
        early += power(0.3, 0.35);
        burst += power(0.4, 0.7);
        settled += power(2, 4);
    }
    CHECK(std::sqrt(early / settled) >= 0.9);
    CHECK(burst / settled == Near{1.5, 0.2});
}

TEST_CASE("an idle crowd is heard indoors, and one behind the wall is not") {
    Studio studio(swarm());
    const std::string hall = room("wood", {20, 20, 4});
    CHECK(with_voices(studio).render(standing({hall, ring(10, 5)}), 3).rms_db() > -30);
    CHECK(studio.render(standing({hall, ring(10, 30)}), 3).peak_db() == silence_db);
}

TEST_CASE("far members are darker and wetter") {
    Studio studio("world.reverb = 'chamber_small'\n" + swarm("falloff = [99, 100]\ngain_db = -20"));
    with_voices(studio);
    const auto heard = [&](double radius) { return studio.render(standing({ring(40, radius)}), 3); };
    const auto brightness = [](const Take& take) {
        return take.above(6'000).rms_db() - take.below(1'000).rms_db();
    };
    CHECK(brightness(heard(3)) - brightness(heard(55)) > 15);
    // The room is at -8 dB, and the sends are 1.05 and 1.92.
    CHECK(heard(55).below(1'000).rms_db() - heard(3).below(1'000).rms_db() == Near{1.3, 0.4});
}

TEST_CASE("a near member's call follows them as they run, with or without an id") {
    for (const char* const ids : {"", R"(, "ids": [7])"}) {
        Studio studio("swarm.s = { kind = 'p', clips = 'a.wav', rate = 0.25 }");
        Script run;
        for (int frame = 0; frame <= 60; ++frame) {
            run.at(1 + frame / 60.0 - (frame == 0 ? 1 : 0),
                   snapshot({fmt::format(R"("populations": [{{"kind": "p", "offsets": [{}, 0.5, 0]{}}}])",
                                         frame / 5.0 - 6, ids)}));
        }
        const Take take = studio.sound("a.wav", {sine({.seconds = 20, .peak = 0.02})}).render(run, 2.3);
        REQUIRE(take.status_at(0.9).calls.at("swarm.s") >= 1);
        CHECK(take.between(0.9, 1).left().rms_db() - take.between(0.9, 1).right().rms_db() > 20);
        CHECK(take.between(2.1, 2.2).right().rms_db() - take.between(2.1, 2.2).left().rms_db() > 20);
    }
}

TEST_CASE("5,000 of one kind cannot starve other sounds, and everything at once stays under the ceiling") {
    Studio studio(R"(
        world.max_voices = 64
        swarm.s = { kind = "pedestrian", clips = "voices", gain_db = -30 }
        event.water = { clips = "water.wav", loop = true, gain_db = -30 }
        event.shout = { clips = "b.wav", priority = 1, gain_db = -40 }
        emitter.e = { file = "c.wav", position = [0, 1, 0], gain_db = -30 }
        bed.b.file = "a.wav")");
    with_voices(studio).tone("a.wav", 200).tone("b.wav", 400).tone("c.wav", 600).tone("water.wav", 1'000);
    std::vector<std::string> springs(5'000);
    for (std::size_t i = 0; i < springs.size(); ++i) {
        springs[i] = fmt::format(R"({{"id": "{}", "position": {{"x": {}, "y": {}}}, "loop": "water"}})", i,
                                 i % 70, i / 70);
    }
    const std::string everything =
        snapshot({ring(5'000, 50), fmt::format(R"("objects": [{}])", fmt::join(springs, ","))});
    const Take take = studio.render(Script{}.at(0, everything).at(0.5, fire("shout")), 1.5);
    CHECK(std::ranges::max(take.readings, {}, &Reading::voices).voices <= 8 + 8 + 2);
    CHECK(take.status().calls.at("event.water") == 8);
    CHECK(take.between(0.6, 1.4).gain_db(200) == Near{0, 0.1});
    CHECK(take.status().gains.at("emitter.e") == Near{0.0316, 0.001});
    CHECK(take.status().calls.at("event.shout") == 1);

    studio.set_scene(
        "swarm.s = { kind = 'pedestrian', clips = 'voices', gain_db = 40, rate = 100 }\nevent.water = { "
        "clips = 'water.wav', loop = true, gain_db = 40 }\nbed.b = { file = 'a.wav', gain_db = 40 }");
    CHECK(studio.render(Script{}.at(0, everything), 1).peak_db() == Near{-2, 1});
}

}  // namespace
}  // namespace roomtone::test
