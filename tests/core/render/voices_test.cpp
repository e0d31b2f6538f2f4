#include <array>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

std::string emitter_at(Vec3 position, std::string_view more = "") {
    return fmt::format("[emitter.e]\nfile = 'a.wav'\nposition = [{}, {}, {}]\n{}", position.x, position.y,
                       position.z, more);
}

std::string at(Vec3 position) {
    return R"("position": )" + json(position);
}

/// From each engine's own manual, not from the table under test.
struct Convention {
    const char* axes;
    bool left_handed;
    double metre;
    Vec3 right;  ///< Of a listener who has not turned.
};
constexpr auto conventions = std::to_array<Convention>({
    {"z-up", false, 1, {1, 0, 0}},
    {"unity", true, 1, {1, 0, 0}},
    {"unreal", true, 100, {0, 1, 0}},
    {"godot", false, 1, {1, 0, 0}},
    {"source", false, 39.37, {0, -1, 0}},
});

double right_over_left_db(Studio& studio, const Convention& game, Vec3 where, Vec3 right,
                          const std::string& pose) {
    studio.set_scene(
        fmt::format("world.axes = '{}'\n{}", game.axes, emitter_at(where + right * (2 * game.metre))));
    const Recording heard = studio.render(standing({pose}), 0.2).between(0.1, 0.2);
    REQUIRE(heard.gain_db(200) == Near{0, 0.05});
    return heard.right().rms_db() - heard.left().rms_db();
}

TEST_CASE("an emitter due right is 20 dB louder on the right, for every axes, heading and up vector") {
    Studio studio;
    studio.sound("a.wav", {sine()});
    for (const Convention& game : conventions) {
        CAPTURE(std::string(game.axes));
        CHECK(right_over_left_db(studio, game, {}, game.right, listener({})) > 20);
        for (const Vec3 where : {Vec3{3, -40, 7}, Vec3{3e7, -3e7, 3e7} * game.metre}) {
            for (const Vec3 forward : {Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}, Vec3{-3, 2, 0.5}}) {
                for (const Vec3 up : {Vec3{0, 0.1, 1}, Vec3{0.1, 1, 0}, Vec3{-1, -2, -3}}) {
                    const Vec3 right = normalised(game.left_handed ? cross(up, forward) : cross(forward, up));
                    CHECK(right_over_left_db(studio, game, where, right, listener(where, forward, up)) > 20);
                }
            }
        }
    }
}

TEST_CASE("an emitter is at full level inside its first distance, and silent beyond its second") {
    Studio studio(emitter_at({}, "falloff = [2, 30]"));
    studio.sound("a.wav", {sine()});
    const auto heard_from = [&](double distance) {
        return studio.render(standing({listener({0, distance, 0})}), 0.2);
    };
    CHECK(heard_from(0).between(0.1, 0.2).gain_db(200) == Near{0, 0.01});
    CHECK(heard_from(2).between(0.1, 0.2).gain_db(200) == Near{0, 0.01});
    CHECK(heard_from(4).between(0.1, 0.2).gain_db(200) == Near{-6.7, 0.1});
    CHECK(heard_from(29).status().voices == 1);
    CHECK(heard_from(30).status().voices == 0);
    CHECK(heard_from(30).peak_db() == silence_db);
}

TEST_CASE("walking through an emitter does not click") {
    Studio studio(emitter_at({}));
    Script walk;
    for (int frame = 0; frame < 10; ++frame) {
        walk.at(frame / 10.0, snapshot({listener({frame - 4.5, 0, 0})}));
    }
    CHECK(worst_click_db([&](Sine wave) { return studio.sound("a.wav", {sine(wave)}).render(walk, 1); }) <
          click_limit_db);
}

TEST_CASE("a one-shot plays once, from its place, at its gain and pitch") {
    Studio studio;
    studio.sound("a.wav", {sine({.seconds = 0.9, .rate = 22'050})}, {.rate = 22'050});
    const Take take = studio.render(
        standing().at(0.2, play("a.wav", {at({-1, -1, 0}), R"("gain_db": -6, "pitch": 1.5)"})), 1);
    CHECK(take.between(0, 0.2).peak_db() == silence_db);
    CHECK(take.between(0.3, 0.7).speakers({rear_left}).gain_db(300) == Near{-6, 0.02});
    CHECK(take.after(0.83).peak_db() == silence_db);
    CHECK(take.status_at(0.5).voices == 1);
    CHECK(take.status().voices == 0);
}

TEST_CASE("a one-shot keeps its attack") {
    Studio studio;
    Samples tick(480);
    tick[0] = 0.5F;
    studio.sound("tick.wav", {tick});
    CHECK(studio.render(standing().at(0.1, play("tick.wav")), 0.2, {.layout = mono_layout}).peak_db() ==
          Near{-6.02, 0.05});
}

TEST_CASE("a one-shot that starts and ends abruptly does not click") {
    Studio studio;
    for (const char* const pitch : {R"("pitch": 1)", R"("pitch": 1.3)"}) {
        CHECK(worst_click_db([&](Sine wave) {
                  wave.seconds = 0.2;
                  return studio.sound("a.wav", {sine(wave)})
                      .render(standing().at(0.1, play("a.wav", {pitch})), 0.4);
              }) < click_limit_db);
    }
}

TEST_CASE("past the voice budget the quietest gives way, and comes back, without a click") {
    Studio studio("world.max_voices = 2\n" + emitter_at({0, 10, 0}));
    const Script script = standing()
                              .at(0.2, play("a.wav", {at({1, 0, 0})}))
                              .at(0.4, play("a.wav", {at({-1, 0, 0})}))
                              .at(0.6, play("a.wav", {at({0, -1, 0})}));
    CHECK(worst_click_db([&](Sine wave) {
              const Take take = studio.sound("a.wav", {sine(wave)}).render(script, 1.8);
              CHECK(take.status_at(0.3).gains.at("emitter.e") > 0);
              CHECK(take.status_at(0.8).gains.at("emitter.e") == 0);
              CHECK(take.status_at(0.8).voices == 2);
              CHECK(take.status().gains.at("emitter.e") > 0);
              return take;
          }) < click_limit_db);
}

TEST_CASE("adding one emitter does not change another") {
    Studio studio(emitter_at({2, 0, 0}));
    studio.sound("a.wav", {noise(1)});
    const Recording alone = studio.render(standing(), 0.3).right();
    studio.set_scene("emitter.d = { file = 'a.wav', position = [-2, 0, 0] }\n" + emitter_at({2, 0, 0}));
    REQUIRE(alone.rms_db() > -25);
    CHECK(studio.render(standing(), 0.3).right() == alone);
}

TEST_CASE("a one-shot does not click at the lowest sample rates, or the highest pitch") {
    for (const auto& setting : {std::pair{8'000, "1"}, {11'025, "1"}, {44'100, "4"}}) {
        CAPTURE(setting.first);
        const auto record = [&](Sine wave) {
            wave.rate = setting.first;
            wave.seconds = 0.2;
            Studio studio;
            return studio.sound("a.wav", {sine(wave)}, {.rate = wave.rate})
                .render(standing().at(0.05, play("a.wav", {std::string(R"("pitch": )") + setting.second})),
                        0.4);
        };
        CHECK(worst_click_db(record) < click_limit_db);
    }
}

}  // namespace
}  // namespace roomtone::test
