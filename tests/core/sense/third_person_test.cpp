#include <numbers>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/geometry.h"
#include "support/scape_studio.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

std::string character(Vec3 position) {
    return fmt::format(R"("character": {{"position": {}}})", json(position));
}

/// The character stands at the origin of a small room, and rays and people are measured from there. In 4 s
/// the camera goes once round, 5 m out and facing in, from the south by way of the east.
Script orbit() {
    const Geometry hut = Geometry{}.room("carpet", {-3, -3, -1.7}, {3, 3, 1.3});
    Script script;
    for (std::size_t frame = 0; frame < 120; ++frame) {
        const double angle = static_cast<double>(frame) * std::numbers::pi / 60;
        const Vec3 ahead{-std::sin(angle), std::cos(angle), 0};
        script.at(static_cast<double>(frame) / 30,
                  snapshot({listener(ahead * -5, ahead, {0, 0, 1}), character({}), R"("origin": {})",
                            hut.rays_from({}, Geometry::even_directions(128)), panicking(40, {2.5, 0, 0})}));
    }
    return script;
}

TEST_CASE("a camera that circles out through the wall changes the panning, and no level") {
    for (const char* const sound :
         {"emitter.e = { file = 'a.wav', send = 0, position = [2.5, 0, 0], falloff = [1, 6] }",
          "crowd.c = { kind = 'pedestrian', send = 0, radius = 4, tiers = [{ file = 'a.wav', fade_in = [0, "
          "80] }] }"}) {
        CAPTURE(sound);
        Studio studio(std::string("zone.hut.box = { min = [-3, -3, -2], max = [3, 3, 2] }\n") + sound);
        const Take take = studio.sound("a.wav", {noise(0.1)}).render(orbit(), 4);
        const double level = take.between(0.1, 0.2).rms_db();
        REQUIRE(level > -40);
        for (int tenth = 2; tenth < 39; ++tenth) {
            CHECK(take.between(tenth / 10.0, tenth / 10.0 + 0.1).rms_db() == Near{level, 0.5});
            CHECK(take.status_at(tenth / 10.0).signals.at("zone.hut") == 1);
            CHECK(take.status_at(tenth / 10.0).signals.at("indoor") > 0.99);
        }
        const auto rightness = [&](double time) {
            const Recording heard = take.between(time, time + 0.1);
            return heard.right().rms_db() - heard.left().rms_db();
        };
        CHECK(rightness(0.1) > 6);
        CHECK(rightness(2.1) < -6);
    }
}

TEST_CASE("a sound between the camera and the character is ahead, where it is seen") {
    Studio studio("emitter.e = { file = 'a.wav', position = [0, -1.5, 0] }");
    const Recording heard =
        studio.tone("a.wav", 200).render(standing({listener({0, -9, 0}), character({})}), 0.3).after(0.1);
    CHECK(heard.speakers({front_left, front_right}).gain_db(200) == Near{0, 0.01});
}

TEST_CASE("swarms, scatters and objects' loops keep to the character when the camera cuts far away") {
    Studio studio(R"(
        swarm.w = { kind = "pedestrian", clips = "a.wav", gain_db = -12 }
        scatter.s = { clips = "a.wav", every = 0.2 }
        event.engine = { clips = "a.wav", loop = true, doppler = 1, max_voices = 1 })");
    studio.sound("a.wav", {noise(1)});
    const std::string world = character({}) + R"(, "origin": {}, "objects": [
        {"id": "near", "loop": "engine", "position": {"y": 3}},
        {"id": "far", "loop": "engine", "position": {"y": -890}}], )" +
                              panicking(20);
    const std::string flying = R"("listener": {"position": {"y": -900}, "velocity": {"y": -99}})";
    const Take stayed = studio.render(standing({world}).at(1, snapshot({world})), 2, {.layout = mono_layout});
    const Take cut =
        studio.render(standing({world}).at(1, snapshot({world, flying})), 2, {.layout = mono_layout});
    REQUIRE(stayed.rms_db() > -30);
    CHECK(cut.status().calls == stayed.status().calls);
    CHECK(cut.after(1).rms_db() == Near{stayed.after(1).rms_db(), 0.01});
}

TEST_CASE("a zone says whether the camera or the character must be under water") {
    const auto underwater = [](std::string_view follows, double camera, double head) {
        Studio studio(fmt::format(
            "[zone.lake]\nbox = {{ min = [-9, -9, -9], max = [9, 9, 0] }}\nsignals.underwater = 1\n{}",
            follows));
        const Script dive = standing({listener({0, 0, 1}), character({0, 0, 1})})
                                .at(0.1, snapshot({listener({0, 0, camera}), character({0, 0, head})}));
        return studio.render(dive, 1).status().signals.at("underwater");
    };
    CHECK(underwater("", -1, 1) == 0);
    CHECK(underwater("follows = 'character'", 1, -1) > 0.99);
    CHECK(underwater("follows = 'camera'", -1, 1) > 0.99);
    CHECK(underwater("follows = 'camera'", 1, -1) == 0);
}

TEST_CASE("a soundscape's random positions are all around the camera") {
    ScapeStudio studio("s { playrandom { time 0.1 volume 1 position random rndwave { wave blip.wav } } }");
    const Take take = studio.render(standing({scape("s"), listener({-150, 0, 0}), character({})}), 6);
    REQUIRE(take.rms_db() > -25);
    CHECK(take.speakers({rear_left, rear_right}).rms_db() == Near{take.rms_db() - 3, 1.5});
}

}  // namespace
}  // namespace roomtone::test
