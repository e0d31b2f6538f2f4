#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

TEST_CASE("a group's volume reaches every kind of sound, in the room as well as dry") {
    for (const char* const sound :
         {"bed.b.file = 'a.wav'", "emitter.e = { file = 'a.wav', position = [0, 1, 0] }",
          "crowd.c = { kind = 'pedestrian', tiers = [{ file = 'a.wav', fade_in = [0, 1] }] }",
          "scatter.s = { clips = 'a.wav', every = 0.2 }",
          "swarm.w = { kind = 'pedestrian', clips = 'a.wav', burst = 0 }",
          "swarm.w = { kind = 'pedestrian', clips = 'a.wav', burst = 5, rate = 0.05 }",
          "event.e.clips = 'a.wav'"}) {
        CAPTURE(sound);
        Studio studio(std::string("world.reverb = 'cavern_large'\ngroup.weather.path = ''\n") + sound);
        studio.sound("a.wav", {noise(0.3)});
        const auto heard = [&](double volume) {
            const std::string setting = entry("volumes", "weather", volume);
            return studio.render(
                standing({setting}).at(0.1, snapshot({setting, panicking(40, {0, 9, 0})})).at(0.2, fire("e")),
                1);
        };
        const double full = heard(1).rms_db();
        REQUIRE(full > -45);
        CHECK(heard(to_gain(Decibels{-12}).value).rms_db() - full == Near{-12, 0.1});
        CHECK(heard(0).peak_db() == silence_db);
    }
}

TEST_CASE("thunder follows both the weather and the ambience slider, and each only once") {
    Studio studio(R"(
        group.storm = { path = "thunder", slider = "weather" }
        group.weather = { path = ["thunder", "rain"], slider = "weather" }
        group.all = { path = "", slider = "ambience" }
        mixer.Default_Mix = { storm = 0.8, all = 1 }
        bed = { a.file = "thunder.wav", b.file = "birds.wav" })");
    const Take take = studio.tone("thunder.wav", 200)
                          .tone("birds.wav", 400)
                          .render(standing({R"("volumes": {"weather": 0.5, "ambience": 0.25})"}), 0.3);
    CHECK(take.gain_at(0.2) == Near{0.8 * 0.5 * 0.25, 0.001});
    CHECK(take.gain_at(0.2, 400) == Near{0.25, 0.001});
    CHECK(take.status().groups.at("storm") == Near{0.1, 1e-6});
}

TEST_CASE("in Source's files a sound has only the volume variable of its first group") {
    Studio studio("world.mixers = 'm.txt'\nbed.a.file = 'music/a.wav'");
    studio.tone("music/a.wav", 200).file("m.txt", R"(GROUPRULES {
        Music music/ "" "" "" "" 50 0 0 100 0 snd_volume_music
        All   ""     "" "" "" "" 50 0 0 100 0 snd_volume_sfx
        } Default_Mix { All 1 })");
    const std::string volumes = R"("volumes": {"snd_volume_music": 0.5, "snd_volume_sfx": 0})";
    CHECK(studio.render(standing({volumes}), 0.3).gain_at(0.2) == Near{0.5, 0.001});
}

TEST_CASE("a player who mutes a group hears exactly the rest, through a reload and a restart") {
    const std::string rest = R"(
        group.nature.path = ""
        group.insects.path = "crickets"
        mixer.Default_Mix.nature = 0.9
        bed.wind.file = "wind.wav"
    )";
    const auto heard_with = [](const std::string& scene) {
        Studio studio(scene);
        studio.tone("wind.wav", 200).tone("crickets.wav", 4'000);
        std::vector<Recording> runs;
        for (int run = 0; run < 2; ++run) {
            LiveRig rig(studio);
            rig.run_sending(0.3, snapshot({entry("volumes", "insects", 0)}));
            rig.set("bed.wind.gain_db", std::to_string(-1 - run));
            rig.run_sending(0.3, snapshot({entry("volumes", "insects", 0)}));
            runs.push_back(rig.heard);
        }
        return runs;
    };
    const std::vector<Recording> without = heard_with(rest);
    REQUIRE(without.back().rms_db() > -20);
    CHECK(heard_with(rest + "bed.crickets.file = 'crickets.wav'") == without);
}

TEST_CASE("a scene's own slider multiplies the one in Source's file") {
    Studio studio(
        "world.mixers = 'm.txt'\nbed.a.file = 'music/a.wav'\ngroup.own = { path = '', slider = 'ambience' }");
    studio.tone("music/a.wav", 200).file("m.txt", R"(GROUPRULES {
        Music music/ "" "" "" "" 50 0 0 100 0 snd_volume_music
        } Default_Mix { Music 1 })");
    const std::string volumes = R"("volumes": {"snd_volume_music": 0.5, "ambience": 0.5})";
    CHECK(studio.render(standing({volumes}), 0.3).gain_at(0.2) == Near{0.25, 0.001});
}

}  // namespace
}  // namespace roomtone::test
