#include <doctest/doctest.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

const std::string paused = R"("paused": true)";
const std::string cave = room("stone", {8, 6, 3});

TEST_CASE("a teleport drops the old place's reverb, rays, crowds and one-shots at once") {
    Studio city;
    city.numbered_city();
    const Script before =
        standing({cave, panicking(40)}).at(1.9, play("horn.wav", {R"("position": {"x": 1})"}));
    for (const std::string& arrival :
         {listener({0, 400, 0}),
          listener({0, 0, 0}) + R"(, "character": {"position": {"y": 400}}, "teleport": true)"}) {
        const Take take = city.render(Script(before).at(2, snapshot({arrival})), 2.7);
        REQUIRE(take.status_at(2).decay > 3);
        CHECK(take.status_at(2.1).signals.at("zone.park") == 1);
        CHECK(take.status_at(2.1).signals.at("indoor") == 0);
        CHECK(take.status_at(2.1).decay == 0);
        const Recording there = take.between(2.1, 2.6);
        CHECK(there.channel_db(5) == Near{0, 0.01});
        CHECK(std::max({there.channel_db(1), there.channel_db(10), there.gain_db(1'000)}) < -80);
    }
}

TEST_CASE("a fast vehicle is not taken for a teleport") {
    Studio studio("signal.var.x.rise = 100");
    Script flight;
    for (int frame = 0; frame < 30; ++frame) {
        flight.at(frame / 10.0, snapshot({listener({2.0 * frame * frame, 0, 0}), variable("x", frame)}));
    }
    CHECK(studio.render(flight, 3).status().signals.at("var.x") < 3);
}

TEST_CASE("a teleport, a pause, and a room that changes do not click") {
    Studio studio(R"(
        zone.here.sphere = { center = [0, 0, 0], radius = 10 }
        bed.a = { file = "a.wav", when = { "zone.here" = [[0, 0.3], [1, 1]] }, lowpass_hz = { "zone.here" = [[0, 400], [1, 20000]] } }
        emitter.a = { file = "a.wav", position = [2, 0, 0] })");
    const Script script = standing({cave})
                              .at(0.3, play("a.wav", {R"("position": {"y": 1})"}))
                              .at(0.5, snapshot({listener({500, 0, 0}), room("wood", {40, 40, 20})}))
                              .at(0.7, snapshot({listener({500, 0, 0}), paused}))
                              .at(0.9, snapshot({listener({500, 0, 0}), room("carpet", {2, 2, 2})}))
                              .at(1.1, snapshot({cave}))
                              .at(1.11, snapshot({listener({500, 0, 0}), paused}))
                              .at(1.15, snapshot({cave}));
    CHECK(worst_click_db([&](Sine wave) { return studio.sound("a.wav", {sine(wave)}).render(script, 1.5); }) <
          click_limit_db);
}

TEST_CASE("a pause fades out, holds every sound's place and starts nothing") {
    Studio studio("bed.a.file = 'bed.wav'\nemitter.a = { file = 'loop.wav', position = [2, 0, 0] }");
    studio.sound("bed.wav", {noise(5, 1)}).sound("loop.wav", {noise(5, 2)}).sound("shot.wav", {noise(5, 3)});
    const auto pausing_for = [&](int blocks) {
        const double resumed = 0.8 + blocks * block_time.count();
        const Take take = studio.render(standing()
                                            .at(0.1, play("shot.wav"))
                                            .at(0.8, snapshot({paused}))
                                            .at(1.2, play("shot.wav"))
                                            .at(resumed, snapshot()),
                                        resumed + 1);
        CHECK(take.between(0.95, resumed).peak_db() == silence_db);
        CHECK(take.status_at(1.3).state == "paused");
        CHECK(take.status().voices == 2);
        return take.between(resumed, resumed + 1);
    };
    const Recording resumed = pausing_for(150);
    REQUIRE(resumed.after(0.2).rms_db() == Near{-15.2, 0.2});
    CHECK(pausing_for(900) == resumed);
}

TEST_CASE("a script never times out") {
    Studio studio("bed.a.file = 'a.wav'");
    CHECK(studio.sound("a.wav", {sine()}).render(standing(), 6).after(5).gain_db(200) == Near{0, 0.01});
}

TEST_CASE("a one-shot with no position outlasts a teleport made during a pause") {
    Studio studio;
    const Take take = studio.tone("a.wav", 200, 2)
                          .render(standing()
                                      .at(0, play("a.wav"))
                                      .at(0.2, snapshot({R"("paused": true)"}))
                                      .at(1, snapshot({R"("teleport": true)"})),
                                  1.5);
    CHECK(take.gain_at(1.3) == Near{1, 0.01});
    CHECK(take.click_db() < click_limit_db);
}

TEST_CASE("a jump out of a cave zone sounds like a run begun at the far end, with no tail") {
    Studio studio(R"(
        reverb.cave = { decay = 3, level_db = 0 }
        zone.cave = { sphere = { center = [0, 0, 0], radius = 9 }, reverb = "cave", exterior_volume = 0.2, exterior_time = 9 }
        zone.meadow.sphere = { center = [500, 0, 0], radius = 9 }
        emitter.drips = { file = "drips.wav", position = [0, 1, 0] }
        bed.wind.file = "wind.wav")");
    studio.tone("drips.wav", 1'000).tone("wind.wav", 200);
    const Take jumped = studio.render(standing({cave}).at(2, snapshot({listener({500, 0, 0})})), 3);
    const Take begun = studio.render(standing({listener({500, 0, 0})}), 3);
    REQUIRE(jumped.status_at(2).decay == 3);
    CHECK(jumped.status_at(2.1).zone == "meadow");
    CHECK(jumped.status_at(2.1).gains == begun.status().gains);
    CHECK(jumped.between(2.5, 3).rms_db() == Near{begun.between(2.5, 3).rms_db(), 0.01});
    CHECK(jumped.above(700).after(2.5).rms_db() < jumped.above(700).between(1.5, 2).rms_db() - 40);
    CHECK(jumped.click_db() < click_limit_db);
}

}  // namespace
}  // namespace roomtone::test
