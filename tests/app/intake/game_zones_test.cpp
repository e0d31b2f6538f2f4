#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/base/limits.h"
#include "support/live_rig.h"

namespace roomtone::test {
namespace {

std::string carriage(
    double x, std::string_view more = R"("settings": {"exterior_volume": 0.25, "interior_volume": 0.5})") {
    return zones(fmt::format(
        R"({{"id": "train", "box": {{"center": {{"x": {}}}, "size": {{"x": 20, "y": 3, "z": 3}}}}, {}}})", x,
        more));
}

constexpr std::string_view removal = R"({"zones": {"remove": ["train"]}})";

TEST_CASE("a game adds, moves and removes a zone") {
    Studio studio("bed.b.file = 'a.wav'");
    Script ride = standing().at(0.5, carriage(0));
    for (int frame = 0; frame < 120; ++frame) {
        ride.at(1.5 + frame / 60.0, carriage(frame))
            .at(1.5 + frame / 60.0, snapshot({listener({frame * 1.0, 0, 0})}));
    }
    const Take take = studio.sound("a.wav", {sine()}).render(ride.at(4, removal), 5);
    CHECK(take.gain_at(0.4) == Near{1, 0.01});
    CHECK(take.gain_at(0.75) == Near{0.625, 0.015});
    CHECK(take.between(1.1, 4).gain_db(200) == Near{amplitude_db(0.25), 0.02});
    CHECK(take.status_at(3).zone == "train");
    CHECK(take.gain_at(4.6) == Near{1, 0.01});
    CHECK(take.click_db() < click_limit_db);
}

TEST_CASE("a zone that passes over a sound takes it in, and lets it go") {
    Studio studio("emitter.e = { file = 'a.wav', position = [50, 0, 0], falloff = [99, 100] }");
    const Take take =
        studio.sound("a.wav", {sine()})
            .render(standing().at(0.1, carriage(100)).at(1, carriage(50)).at(2, carriage(-100)), 3);
    CHECK(take.gain_at(0.9) == Near{1, 0.01});
    CHECK(take.gain_at(1.9) == Near{0.5, 0.01});
    CHECK(take.gain_at(2.9) == Near{1, 0.01});
}

TEST_CASE("a game moves one of the scene's zones, or makes copies of one") {
    Studio studio(R"(
        zone.train = { sphere = { center = [0, 0, 0], radius = 3 }, exterior_volume = 0.25 }
        zone.house = { enabled = false, interior_volume = 0 }
        bed.wind.file = "wind.wav"
        bed.clock = { file = "clock.wav", zone = "house" })");
    studio.sound("wind.wav", {sine()}).sound("clock.wav", {sine({.hz = 400})});
    const Take take =
        studio.render(standing()
                          .at(1, carriage(100, R"("like": "")"))
                          .at(2, zones(R"({"id": "mine", "like": "house", "sphere": {"radius": 4}})"))
                          .at(3, zones(R"({"id": "train"})"))
                          .at(4, removal),
                      5);
    CHECK(take.gain_at(0.9) == Near{0.25, 0.01});
    CHECK(take.gain_at(1.9) == Near{1, 0.01});
    CHECK(take.gain_at(1.9, 400) < 0.001);
    CHECK(take.gain_at(2.9, 400) == Near{1, 0.01});
    CHECK(take.status_at(2.9).signals.at("zone.house") == Near{1, 0.001});
    CHECK(take.gain_at(3.9) == Near{0.25, 0.01});
    CHECK(take.gain_at(4.9) == Near{1, 0.01});
}

TEST_CASE("only the audible game's zones count") {
    Studio studio("bed.b.file = 'a.wav'");
    LiveRig rig(studio.sound("a.wav", {sine()}));
    rig.send_tcp(zones(R"({"id": "hut", "sphere": {"radius": 4}, "settings": {"exterior_volume": 0.5}})",
                       {R"("client_id": 1)"}));
    const std::string first = snapshot({}, {R"("client_id": 1)"});
    rig.run_sending(0.2, first);
    CHECK(rig.heard.gain_at(0.15) == Near{0.5, 0.01});
    rig.run_sending(0.2, snapshot({}, {R"("client_id": 2)"}));
    CHECK(rig.heard.gain_at(0.35) == Near{1, 0.01});
    rig.run_sending(2.5, first);
    CHECK(rig.status().zone == "hut");
}

TEST_CASE("a bad zone is refused by name, along with the rest of its message") {
    const Studio studio;
    LiveRig rig(studio);
    const std::string good = R"({"id": "good", "sphere": {"radius": 4}}, )";
    for (const auto& [zone, reason] : std::map<std::string, std::string>{
             {R"({"sphere": {}})", "zones.put[1].id is missing"},
             {R"({"id": "a"})", R"(zone "a": it has no sphere, box or prism)"},
             {R"({"id": "a", "sphere": {"radius": "NaN"}})", "zones.put[1].sphere.radius is NaN"},
             {R"({"id": "a", "box": {"size": {"x": -1}}})", "box.size is negative"},
             {R"({"id": "a", "prism": {"points": [0, 0, 1, 1]}})", "prism.points has 4 numbers"},
             {R"({"id": "a", "like": "barn"})", R"(the scene has no zone "barn")"},
             {R"({"id": "a", "sphere": {}, "reverb": "barn"})", R"(the scene has no reverb "barn")"},
             {R"({"id": "a", "sphere": {}, "positions": {"8": {}}})", "past the last, which is 7"},
             {R"({"id": "a", "sphere": {}, "settings": {"interior_lpf": 2}})", "settings.interior_lpf is 2"},
             {R"({"id": "a", "sphere": {}, "settings": {"bland": 2}})", R"(did you mean "blend"?)"}}) {
        rig.send_tcp(zones(good + zone));
        CHECK_MESSAGE(contains(rig.answers.back().error, reason), rig.answers.back().error);
    }
    rig.run_sending(0.1, snapshot());
    CHECK(rig.status().zone == "");
}

TEST_CASE("games may have as many zones as the limit, and no more") {
    const Studio studio;
    LiveRig rig(studio);
    std::vector<std::string> many;
    many.reserve(limits::game_zones);
    for (std::size_t i = 0; i < limits::game_zones; ++i) {
        many.push_back(
            fmt::format(R"({{"id": "z{}", "sphere": {{"center": {{"x": {}}}, "radius": 4}}}})", i, i * 10));
    }
    rig.send_tcp(zones(fmt::format("{}", fmt::join(many, ","))));
    rig.run_sending(0.1, snapshot({listener({160'000, 0, 0})}));
    CHECK(rig.status().zone == "z16000");
    rig.send_tcp(carriage(0));
    CHECK(contains(rig.answers.back().error, "the limit is 16384"));
}

TEST_CASE("a game that dies in a zone of its own is held there, until the world moves on") {
    Studio studio("alone.hold = true\nbed.b.file = 'a.wav'");
    studio.tone("a.wav", 200);
    for (const char* const next_game : {R"("client_id": 0)", R"("client_id": 2)"}) {
        LiveRig rig(studio);
        rig.send_tcp(carriage(0), 7);
        rig.run_sending(0.2, snapshot());
        rig.part_with(7);
        rig.send_tcp(R"({"client_id": 9, "zones": {}})", 8);  // Another's heartbeat.
        rig.run(3.8);
        CHECK(rig.heard.between(0.1, 4).gain_db(200) == Near{amplitude_db(0.25), 0.01});
        rig.run_sending(1, snapshot({}, {next_game}));
        CHECK(rig.heard.gain_at(4.9) == Near{1, 0.01});
    }
}

TEST_CASE("of two equal zones the same one wins, whichever came first") {
    Studio studio("bed.b.file = 'a.wav'");
    studio.tone("a.wav", 200);
    const auto ball = [](const char* id) {
        return zones(fmt::format(R"({{"id": "{}", "sphere": {{"radius": 9}}}})", id));
    };
    for (const auto& [first, second] : {std::pair{"alpha", "zeta"}, {"zeta", "alpha"}}) {
        CHECK(studio.render(standing().at(0.1, ball(first)).at(0.3, ball(second)), 1).status().zone ==
              "alpha");
    }
}

}  // namespace
}  // namespace roomtone::test
