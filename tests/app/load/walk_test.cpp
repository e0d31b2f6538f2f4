#include <doctest/doctest.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

struct Lane : Studio {
    explicit Lane(std::string_view walk)
        : Studio(R"(
        alone.script = "walk.toml"
        signal."var.rain" = { default = 0.2, rise = 0, fall = 0 }
        zone.hut = { box = { min = [10, 0, 20], max = [14, 4, 23] }, interior_volume = 0 }
        zone.hook.prism.points = [[50, 0], [70, 0], [70, 4], [54, 4], [54, 20], [50, 20]]
        zone.lake.prism = { points = [[90, 0], [99, 0], [99, 9]], top = -1 }
        signal."var.hour".wrap = 24
        bed.owl = { file = "500.wav", gain_db = -90, when = { "var.hour" = [[0, 1], [24, 1]] } }
        bed.hut = { file = "100.wav", zone = "hut" }
        bed.rain = { file = "200.wav", when = { "var.rain" = [[0, 0], [1, 1]] } }
        emitter.radio = { file = "300.wav", position = [0, -30, 1], falloff = [2, 20] }
        crowd.fans = { kind = "fan", radius = 8, tiers = [{ file = "400.wav", fade_in = [3, 10] }] }
        event.bell.clips = "500.wav"
        event.engine = { clips = "500.wav", loop = true })") {
        for (const int hz : {100, 200, 300, 400, 500}) {
            sound(std::to_string(hz) + ".wav", {sine({.hz = static_cast<double>(hz), .peak = 0.1})});
        }
        file("walk.toml", walk);
    }
};

double gain_db(const Take& take, double seconds, double hz) {
    return take.between(seconds - 0.05, seconds + 0.05).gain_db(hz, 0.1);
}

TEST_CASE("a walk goes to zones and emitters by name, and starts again") {
    Lane lane(
        R"(stop = [{ stay = 1 }, { at = "hut", seconds = 1, stay = 1 }, { at = "zone.hook", seconds = 1, stay = 1 },
                         { at = "radio", seconds = 2, stay = 1 }])");
    REQUIRE(lane.diagnostics() == "");
    const Take take = lane.render({}, 11);
    CHECK(take.warnings == "");
    CHECK(gain_db(take, 0.8, 100) < -80);
    CHECK(gain_db(take, 2.9, 100) == Near{0, 0.1});
    CHECK(take.status_at(4.9).zone == "hook");
    CHECK(gain_db(take, 7.8, 300) == Near{0, 0.1});
    CHECK(take.status_at(10.9).zone == "hut");
}

TEST_CASE("a walk keeps its speed, and faces the way that it goes") {
    Lane lane("speed = 10\nstop = [{ at = [-30, -33, 1] }, { at = [0, -33, 1], stay = 1 }]");
    const Take take = lane.render({}, 4);
    CHECK(gain_db(take, 0.8, 300) < -80);
    const Recording there = take.between(3.2, 3.9);
    CHECK(there.left().gain_db(300, 0.1) > -5);
    CHECK(there.right().gain_db(300, 0.1) < -40);
}

TEST_CASE("a walk's variables glide from their defaults, and its events and crowds are heard") {
    Lane lane(R"(stop = [{ stay = 1 }, { seconds = 2, variables = { rain = 1 }, play = "bell", stay = 1 }]
                 crowd = [{ kind = "fan", count = 40, radius = 2 }])");
    const Take take = lane.render({}, 4);
    CHECK(take.warnings == "");
    CHECK(take.status_at(0.9).signals.at("var.rain") == Near{0.2, 1e-6});
    CHECK(take.status_at(2).signals.at("var.rain") == Near{0.6, 0.03});
    CHECK(gain_db(take, 3.5, 200) == Near{0, 0.1});
    CHECK(gain_db(take, 2.8, 500) < -60);
    CHECK(gain_db(take, 3.5, 500) == Near{0, 0.1});
    CHECK(take.status_at(3.5).gains.at("crowd.fans.tiers[1]") == Near{1, 0.01});
}

TEST_CASE("a walk goes just into a zone with no floor, and through midnight") {
    Lane lane(R"(stop = [{ at = "lake", variables = { "var.hour" = 22 } },
                         { seconds = 4, variables = { hour = 2 }, stay = 1 }])");
    REQUIRE(lane.diagnostics() == "");
    const Take take = lane.render({}, 4);
    CHECK(take.status_at(3).zone == "lake");
    CHECK(take.status_at(3).signals.at("height") == Near{-2.7, 0.01});
    CHECK(take.status_at(1.5).signals.at("var.hour") == Near{23.3, 0.4});
}

TEST_CASE("a walk's mistakes are shown at its own lines") {
    Lane lane("");
    for (const auto& [stop, said] : std::initializer_list<std::pair<const char*, const char*>>{
             {"at = 'hutt'", R"(did you mean "hut"?)"},
             {"at = 'hutt'", "walk.toml:4:6: error"},
             {"at = [1, 2]", "walk.toml:4:6: error"},
             {"stya = 1", R"(did you mean "stay"?)"},
             {"variables.rainn = 1", R"(warning: this sets "var.rainn", which nothing follows)"},
             {"play = 'bel'", R"(did you mean "bell"?)"},
             {"play = 'engine'", "is a loop"},
             {"[[crowd]]\nkind = 'fans'", "warning: nothing in the scene counts"},
             {"at = [1e12, 0, 0]", "must take from 1 to"},
             {"seconds = 500000", "over the limit of 16 MiB"}}) {
        const std::string all =
            lane.file("walk.toml", std::string("[[stop]]\nstay = 1\n[[stop]]\n") + stop).diagnostics();
        CHECK_MESSAGE(contains(all, said), all);
    }
    CHECK(contains(lane.file("walk.toml", "").diagnostics(), "stop"));
}

}  // namespace
}  // namespace roomtone::test
