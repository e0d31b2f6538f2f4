#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

std::string car(double x, std::string_view more = "") {
    return fmt::format(R"("objects": [{{"id": "car", "position": {{"x": {}, "y": 0.5}}{}}}])", x, more);
}

TEST_CASE("an event follows its object, and past its cap the oldest gives way without a click") {
    Studio studio("event.honk = { clips = 'a.wav', max_voices = 2, falloff = [99, 100] }");
    const std::string honk = fire("Honk", {naming("object", "car")});
    const Take take = studio.tone("a.wav", 200, 3)
                          .render(standing({car(-9)})
                                      .at(0.1, honk)
                                      .at(0.5, snapshot({car(9)}))
                                      .at(1, honk)
                                      .at(1.2, honk)
                                      .at(1.3, fire("toot"))
                                      .at(1.3, fire("honk", {naming("object", "bus")})),
                                  2);
    CHECK(take.left().gain_at(0.4) == Near{1, 0.01});
    CHECK(take.right().gain_at(0.7) == Near{1, 0.01});
    CHECK(take.status().voices == 2);
    CHECK(take.click_db() < click_limit_db);
    CHECK(contains(take.warnings, R"(cannot play "toot": the scene has no such event)"));
    CHECK(contains(take.warnings, R"(the last snapshot has no object "bus")"));
}

TEST_CASE("a quiet event of higher priority takes a loud one's voice") {
    Studio studio(
        "world.max_voices = 1\nevent.loud.clips = 'a.wav'\nevent.cue = { clips = 'b.wav', gain_db = -30, "
        "priority = 1 }");
    const Take take = studio.tone("a.wav", 200)
                          .tone("b.wav", 400, 0.3)
                          .render(standing().at(0, fire("loud")).at(0.2, fire("cue")), 1);
    CHECK(take.gain_at(0.3, 400) == Near{0.0316, 0.001});
    CHECK(take.gain_at(0.3) < 0.001);
    CHECK(take.gain_at(0.7) == Near{1, 0.01});
}

TEST_CASE("an engine bends with its speed, and stops with its object") {
    Studio studio("event.engine = { clips = 'a.wav', loop = true, doppler = 1, falloff = [999, 1000] }");
    const Take take =
        studio.tone("a.wav", 200)
            .render(
                standing({car(-200, R"(, "loop": "engine", "velocity": {"x": 34.3})")})
                    .at(1, snapshot({car(200, R"(, "loop": "engine", "velocity": {"x": 34.3}, "pitch": 2)")}))
                    .at(2, snapshot()),
                2.5);
    CHECK(take.between(0.2, 1).gain_db(200 / 0.9) == Near{0, 0.1});
    CHECK(take.between(1.2, 2).gain_db(400 / 1.1) == Near{0, 0.1});
    CHECK(take.after(2.1).peak_db() == silence_db);
    CHECK(take.click_db() < click_limit_db);
}

TEST_CASE("a loop out of earshot, or over its cap, takes no voice, and comes back in the right place") {
    Studio studio("event.engine = { clips = 'a.wav', loop = true, max_voices = 1 }");
    studio.sound("a.wav", {noise(3)});
    const std::string near = car(1, R"(, "loop": "engine")");
    const Take stayed = studio.render(standing({near}), 2);
    REQUIRE(stayed.rms_db() > -25);
    for (
        const std::string& away :
        {car(500, R"(, "loop": "engine")"),
         std::string(
             R"("objects": [{"id": "van", "loop": "engine", "position": {"x": 200}}, {"id": "car", "loop": "engine", "position": {"x": 900}}])")}) {
        const Take take =
            studio.render(standing({near}).at(0.5, snapshot({away})).at(1, snapshot({near})), 2);
        CHECK(take.status_at(0.8).voices == 0);
        CHECK(take.after(1.2) == stayed.after(1.2));
    }
}

TEST_CASE("a gunshot stops the birds around it, and they return on time even if the listener has been away") {
    Studio studio(R"(
        event.gunshot = { disturb_radius = 50, disturb_time = 5, disturb_fade = 0.1 }
        swarm.near = { kind = "near", clips = "a.wav", shy = true, rate = 5, radius = 300, falloff = [400, 500], gain_db = -20 }
        swarm.far = { kind = "far", clips = "b.wav", shy = true, rate = 5, radius = 300, falloff = [400, 500], gain_db = -20 }
        scatter.here = { clips = "c.wav", shy = true, every = 0.1, distance = 1, gain_db = -20 })");
    studio.tone("a.wav", 200, 2).tone("b.wav", 400, 2).tone("c.wav", 600, 2);
    const std::string birds =
        R"("populations": [{"kind": "near", "offsets": [45, 0, 0], "counts": [4]}, {"kind": "far", "offsets": [200, 0, 0], "counts": [4]}])";
    const Take take = studio.render(standing({birds})
                                        .at(1, fire("gunshot", {R"("position": {})"}))
                                        .at(2, snapshot({listener({900, 0, 0})}))
                                        .at(3, snapshot({birds})),
                                    7);
    const auto level = [&](double from, double to, double hz) {
        return take.between(from, to).above(hz * 0.9).below(hz * 1.1).rms_db();
    };
    REQUIRE(level(0.5, 1, 200) > -45);
    const std::string only_near =
        R"("populations": [{"kind": "near", "offsets": [45, 0, 0], "counts": [4]}])";
    const Take hushed = studio.render(standing({only_near}).at(1, fire("gunshot")), 2);
    REQUIRE(hushed.between(0.5, 1).rms_db() > -45);
    CHECK(hushed.after(1.2).peak_db() == silence_db);
    CHECK(level(1.2, 2, 400) > -45);
    CHECK(take.status_at(5.9).calls.at("swarm.near") == take.status_at(1.1).calls.at("swarm.near"));
    CHECK(take.status_at(5.9).signals.at("disturbance") == Near{1, 0.001});
    CHECK(level(6.3, 7, 200) > -50);
}

TEST_CASE("a gunshot startles the crowd around it") {
    Studio studio(
        "event.gunshot.disturb_radius = 30\nswarm.s = { kind = 'pedestrian', clips = 'a.wav', gain_db = -20 "
        "}");
    studio.sound("a.wav", {noise(1)});
    const auto calls_after_shot = [&](double x) {
        const Take take = studio.render(
            standing({panicking(200)}).at(1, fire("gunshot", {fmt::format(R"("position": {{"x": {}}})", x)})),
            1.3);
        return take.status_at(1.2).calls.at("swarm.s") - take.status_at(1).calls.at("swarm.s");
    };
    CHECK(calls_after_shot(0) == Near{60 + 24, 25});
    CHECK(calls_after_shot(100) == Near{12, 10});
}

TEST_CASE("far events take neither the voice, the cooldown nor the memory of a near one") {
    Studio studio(
        "event.honk = { clips = 'a.wav', max_voices = 2 }\nevent.rare = { clips = 'b.wav', cooldown = 9 "
        "}\nevent.shot.disturb_radius = 50");
    const auto at = [](double x) { return fmt::format(R"("position": {{"x": {}}})", x); };
    Script script = standing()
                        .at(0, fire("rare", {at(5'000)}))
                        .at(0.1, fire("rare", {at(1)}))
                        .at(0.1, fire("honk", {at(1)}))
                        .at(0.1, fire("shot"));
    for (int i = 0; i < 100; ++i) {
        script.at(0.2, fire("honk", {at(i % 2 == 0 ? 5'000 : 90)})).at(0.2, fire("shot", {at(200 + 3 * i)}));
    }
    const Take take = studio.tone("a.wav", 200).tone("b.wav", 400).render(script, 1);
    CHECK(take.gain_at(0.8) == Near{1, 0.01});
    CHECK(take.gain_at(0.8, 400) == Near{1, 0.01});
    CHECK(take.status().signals.at("disturbance") == Near{1, 0.01});
}

TEST_CASE("with every voice taken, an event of higher priority still starts in the next block") {
    Studio studio(R"(
        world.max_voices = 1
        emitter.falls = { file = "a.wav", position = [0, 1, 0] }
        event.cue = { clips = "b.wav", gain_db = -12, priority = 1 })");
    const double fired = 94 * block_time.count();
    const Take take =
        studio.tone("a.wav", 200).tone("b.wav", 6'000).render(standing().at(fired - 0.001, fire("cue")), 0.6);
    CHECK(take.above(4'000).between(0.1, fired).peak_db() < -60);
    // The limiter and the clip's own lead take 6 ms.
    CHECK(take.between(fired + 0.007, fired + 0.009).gain_db(6'000) == Near{-12, 1});
}

}  // namespace
}  // namespace roomtone::test
