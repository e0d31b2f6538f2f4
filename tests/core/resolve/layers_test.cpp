#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr std::string_view weird_file = R"(
MixGroups {
    "not_awesome_sounds" "not_awesome_sounds/" "" "" "" "" "100" "0" "0" "100" "0"
    "awesome_sounds"     "awesome_sounds/"     "" "" "" "" "100" "0" "0" "100" "0"
    "weird_sounds"       "weird_sounds/"       "" "" "" "" "100" "0" "0" "100" "0"
    "music"              "music/"              "" "" "" "" "100" "0" "0" "100" "0"
}
SoundMixers {
    "Default_Mix" {
        "awesome_sounds"     "1.0" "1.0" "1.0" "0.0" "0.0"
        "not_awesome_sounds" "0.6" "1.0" "1.0" "0.0" "0.0"
        "weird_sounds"       "0.3" "1.0" "1.0" "0.0" "0.0"
        "music"              "0.7" "1.0" "1.0" "0.0" "0.0"
    }
    "Less_Awesome_Mix" {
        "awesome_sounds"     "0.0" "1.0" "1.0" "0.0" "1.0"
        "not_awesome_sounds" "1.0" "1.0" "1.0" "0.0" "0.0"
    }
    "soundmixer_test" {
        "awesome_sounds"     "0.05"
        "not_awesome_sounds" "1.0"
    }
}
MixLayers { "Weird_Sounds_Playing" { "weird_sounds" "1.0" "1.0" "1.0" "0.8" "0.0" } }
LayerTriggers { "Weird_Sounds_Playing" "weird_sounds" "0.0" "1.0" "1.0" "2.5" })";

Take render_weird(const Script& script, double seconds) {
    Studio studio(R"(
        world.mixers = "m.txt"
        bed = { a.file = "awesome_sounds/a.wav", b.file = "not_awesome_sounds/b.wav", c.file = "music/c.wav" })");
    studio.tone("awesome_sounds/a.wav", 200).tone("not_awesome_sounds/b.wav", 400).tone("music/c.wav", 600);
    return studio.tone("weird_sounds/d.wav", 800, 2).file("m.txt", weird_file).render(script, seconds);
}

TEST_CASE("each mixer gives its volumes, and leaves a group that it does not list") {
    const Take take = render_weird(standing()
                                       .at(0.5, snapshot({naming("mixer", "Less_Awesome_Mix")}))
                                       .at(1, snapshot({naming("mixer", "soundmixer_test")})),
                                   1.5);
    for (const auto& [seconds, gains] :
         {std::pair{0.4, std::array{1.0, 0.6, 0.7}}, {0.9, {0, 1, 1}}, {1.4, {0.05, 1, 1}}}) {
        for (std::size_t i = 0; i < gains.size(); ++i) {
            CHECK(take.gain_at(seconds, 200.0 * static_cast<double>(i + 1)) == Near{gains[i], 0.002});
        }
    }
    CHECK(take.click_db() < click_limit_db);
}

TEST_CASE("a solo of 0.8 comes in over 1 s and goes out over 2.5 s, for our sounds and the game's") {
    for (const Script& script :
         {standing().at(1, play("weird_sounds/d.wav")),
          standing().at(1, snapshot({entry("levels", "weird_sounds", 0.5)})).at(3, snapshot())}) {
        const Take take = render_weird(script, 6);
        for (const auto& [seconds, gain] :
             {std::pair{0.9, 1.0}, {1.5, 0.6}, {2.1, 0.2}, {2.9, 0.2}, {4.25, 0.6}, {5.25, 0.92}, {5.6, 1}}) {
            CAPTURE(seconds);
            CHECK(take.gain_at(seconds) == Near{gain, 0.012});
            CHECK(take.gain_at(seconds, 600) == Near{0.7 * gain, 0.012});
        }
        CHECK(take.status_at(2.5).layers.at("Weird_Sounds_Playing") == 1);
        CHECK(take.status_at(2.5).groups.at("weird_sounds") == Near{0.3, 1e-6});
    }
    CHECK(render_weird(standing().at(0, play("weird_sounds/d.wav")), 2).gain_at(1.5, 800) ==
          Near{0.3, 0.002});
}

TEST_CASE("the game sets a layer, and half of it is half the solo") {
    CHECK(render_weird(standing({entry("layers", "weird_sounds_playing", 0.5)}), 0.3).gain_at(0.2) ==
          Near{0.6, 0.002});
}

TEST_CASE("layers multiply volumes and add mutes, on the sounds that their group controls") {
    Studio studio(R"(
        group = { birds.path = "bird", all.path = "" }
        mixer.Default_Mix = { birds = 0.8, all = 1 }
        layer.one = { amount = 0.5, birds = { volume = 0.5, mute = 0.4 } }
        layer.two = { amount = 1, birds = { volume = 1.5, mute = 0.3 }, all = 0.1 }
        bed = { a.file = "bird.wav", b.file = "rain.wav" })");
    const Take take = studio.tone("bird.wav", 200).tone("rain.wav", 400).render(standing(), 0.3);
    CHECK(take.gain_at(0.2) == Near{0.8 * 0.75 * 1.5 * 0.5, 0.002});
    CHECK(take.gain_at(0.2, 400) == Near{0.1, 0.002});
}

TEST_CASE("a signal drives a layer that low-passes one group") {
    Studio studio(R"(
        group.city = {}
        layer.senses = { amount = { "var.focus" = [[0, 0], [1, 1]] }, city.lowpass_hz = 500 }
        bed.a = { file = "a.wav", group = "city" }
        bed.b.file = "b.wav")");
    const Take take = studio.sound("a.wav", {low_and_high()})
                          .tone("b.wav", 6'000)
                          .render(standing().at(0.5, snapshot({variable("focus", 1)})), 3);
    CHECK(take.gain_at(0.4, 5'000) == Near{1, 0.01});
    CHECK(take.after(2.5).gain_db(5'000) == Near{-40.6, 0.5});
    CHECK(take.gain_at(2.9, 100) == Near{1, 0.01});
    CHECK(take.gain_at(2.9, 6'000) == Near{1, 0.01});
}

TEST_CASE("a trigger hears its group before layers, so it cannot turn itself off") {
    Studio studio(R"(
        group.a = {}
        layer.l = { a = 0.1, triggers = [{ group = "a", threshold = 0.5, factor = 1 }, { group = "a", factor = 0.5 }] }
        bed.a = { file = "a.wav", group = "a", when = { "var.x" = [[0, 1], [1, 0.4]] } }
        signal."var.x".rise = 0)");
    const Take take = studio.tone("a.wav", 200).render(standing().at(1, snapshot({variable("x", 1)})), 2);
    CHECK(take.between(0.1, 1).gain_db(200) == Near{-20, 0.01});
    CHECK(take.gain_at(1.5) == Near{0.4 * 0.55, 0.002});
}

constexpr std::string_view ducking_file = R"(
GROUPRULES {
    Talk  vo/     "" "" "" "" 60 0 1 100 20
    Blast explo   "" "" "" "" 55 0 1 100 40
    Peer  peer    "" "" "" "" 25 0 1 100 0
    Music music/  "" "" "" "" 25 1 1 75  40
    Wind  wind    "" "" "" "" 20 1 0 60  40
    All   ""      "" "" "" "" 50 0 0 100 40
}
Default_Mix { All 1 })";

TEST_CASE("a group is ducked to its own depth, in 0.5 s, and comes back in 2.5 s") {
    Studio studio("world.mixers = 'm.txt'\nbed.wind.file = 'wind.wav'");
    studio.file("m.txt", ducking_file).tone("wind.wav", 200).tone("vo/hello.wav", 400);
    const Take take = studio.render(standing().at(1, play("vo/hello.wav")), 5);
    for (const auto& [seconds, gain] :
         {std::pair{0.9, 1.0}, {1.25, 0.8}, {1.6, 0.6}, {3.25, 0.8}, {4.6, 1}}) {
        CAPTURE(seconds);
        CHECK(take.gain_at(seconds) == Near{gain, 0.012});
    }
    CHECK(take.gain_at(1.8, 400) == Near{1, 0.002});
    CHECK(take.status_at(1.8).groups.at("Wind") == Near{0.6, 1e-6});
    CHECK(
        studio.render(standing().at(0, play("vo/hello.wav", {R"("position": {"y": 30})"})), 1).gain_at(0.8) ==
        Near{1, 0.002});
}

TEST_CASE("ducking needs a higher priority and a level over the ducker's threshold, and does not stack") {
    Studio studio("world.mixers = 'm.txt'\nbed.music.file = 'music/a.wav'");
    studio.file("m.txt", ducking_file).tone("music/a.wav", 200);
    const auto heard = [&](const char* levels) {
        return studio.render(standing({fmt::format(R"("levels": {{{}}})", levels)}), 1).gain_at(0.8);
    };
    CHECK(heard("") == Near{1, 0.002});
    CHECK(heard(R"("Peer": 1)") == Near{1, 0.002});
    CHECK(heard(R"("Talk": 0.2, "Blast": 0.39)") == Near{1, 0.002});
    CHECK(heard(R"("Talk": 0.21)") == Near{0.75, 0.002});
    CHECK(heard(R"("Talk": 1, "Blast": 1)") == Near{0.75, 0.002});
}

TEST_CASE("a sound does not duck itself through a catch-all") {
    Studio studio(R"(
        group.talk = { path = "vo/", ducks = true, priority = 60 }
        group.all = { path = "", duck_to = 0.5, attack = 0.1 }
        mixer.Default_Mix.all = 1
        bed = { a.file = "vo/a.wav", b.file = "b.wav" })");
    const Take take = studio.tone("vo/a.wav", 200).tone("b.wav", 400).render(standing(), 0.3);
    CHECK(take.gain_at(0.2) == Near{1, 0.002});
    CHECK(take.gain_at(0.2, 400) == Near{0.5, 0.002});
}

TEST_CASE("a trigger cannot turn itself off by shortening its group's reach") {
    Studio studio(R"(
        group.a = {}
        layer.l = { a.level = 0.5, triggers = [{ group = "a", threshold = 0.1 }] }
        emitter.e = { file = "a.wav", group = "a", position = [0, 10, 0], falloff = [20, 40] })");
    const Take take = studio.tone("a.wav", 200).render(standing(), 1);
    CHECK(take.between(0, 0.05).rms_db() > -40);
    CHECK(take.after(0.1).peak_db() == silence_db);
}

}  // namespace
}  // namespace roomtone::test
