#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

TEST_CASE("a subscriber is told the listener's acoustics when they change, also in other mixers' terms") {
    const Studio studio;
    LiveRig rig(studio);
    rig.send_tcp(R"({"id": 7, "subscribe": {"acoustics": true}})");
    REQUIRE(rig.answers.size() == 1);
    CHECK(rig.answers.back().status.i3dl2_reverb == -10'000);

    rig.send_udp(snapshot({room("stone", {8, 6, 3})}));
    rig.run_sending(1, snapshot());
    REQUIRE(rig.answers.size() == 2);
    const Reading told = rig.answers.back().status;
    CHECK(rig.answers.back().id == 7);
    CHECK(told.decay == rig.status().decay);
    CHECK(told.efx_decay == told.decay);
    CHECK(told.i3dl2_reverb == Near{100 * amplitude_db(told.reverb_level), 0.1});

    rig.send_tcp(R"({"subscribe": {}})");
    rig.run_sending(0.5, snapshot({room("soil", {8, 6, 3})}));
    CHECK(rig.answers.size() == 2);
}

TEST_CASE("a game can ask for the acoustics of an emitter, an object, a place or some rays") {
    Studio studio(R"(
        world.reverb = "chamber_small"
        zone.vault = { sphere = { center = [50, 0, 0], radius = 5 }, reverb = "cavern_large" }
        emitter.drip = { file = "a.wav", position = [50, 0, 0] })");
    LiveRig rig(studio.tone("a.wav", 200));
    const std::string rays = room("stone", {6, 5, 3});
    rig.send_tcp(
        zones(R"({"id": "tank", "sphere": {"center": {"y": 50}, "radius": 5}, "reverb": "metal_large"})"));
    rig.run_sending(0.1, snapshot({fmt::format(R"("objects": [{{"id": "guard", {}}}])", rays)}));
    const auto ask = [&](std::string_view what) {
        rig.send_tcp(fmt::format(R"({{"acoustics_of": {{{}}}}})", what));
        return rig.answers.back();
    };
    CHECK(ask(naming("id", "drip")).status.decay == 6);
    CHECK(ask(R"("position": {"y": 50})").status.decay == 2.4);
    CHECK(ask(naming("id", "guard")).status.decay == Near{3.4, 0.3});
    CHECK(ask(rays).status.decay == Near{3.4, 0.3});
    CHECK(ask(field()).status.decay == 0.8);
    CHECK(contains(ask(naming("id", "ghost")).error, R"(no emitter or object "ghost")"));
    CHECK(contains(ask(R"("misses": [1, 2])").error, "acoustics_of.misses has 2 numbers"));
}

}  // namespace
}  // namespace roomtone::test
