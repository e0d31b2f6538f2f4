#include <doctest/doctest.h>

#include "support/geometry.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

Reading sensed(const std::string& rays) {
    return Studio().render(standing({rays}), 0.1).status();
}

TEST_CASE("the ground is not a roof, and a street is not a room") {
    const Geometry street = Geometry{}
                                .ground("asphalt")
                                .solid("brick", {-30, -500, 0}, {-10, 500, 20})
                                .solid("brick", {10, -500, 0}, {30, 500, 20});
    CHECK(sensed(field()).signals.at("indoor") == 0);
    CHECK(sensed(field()).reverb_level == 0);
    CHECK(sensed(street.rays_from({0, 0, 1.7})).signals.at("indoor") == Near{0.5, 0.15});
    CHECK(sensed(room("stone", {6, 6, 3})).signals.at("indoor") == Near{1, 1e-6});
}

TEST_CASE("the decay follows the size of the room and what it is made of") {
    // Eyring's formula, with air absorption, for the built-in materials.
    CHECK(sensed(room("stone", {6, 5, 3})).decay == Near{3.4, 0.5});
    CHECK(sensed(room("stone", {20, 16, 10})).decay == Near{9.3, 1.4});
    CHECK(sensed(room("soil", {20, 16, 10})).decay == Near{0.87, 0.13});
}

TEST_CASE("what is seen through a tunnel's mouth does not deaden it") {
    const Geometry tunnel = Geometry{}
                                .ground("grass")
                                .solid("stone", {-3, -20, 0}, {3, 20, 0.01})
                                .solid("stone", {-4, -20, 0}, {-2.5, 20, 4})
                                .solid("stone", {2.5, -20, 0}, {4, 20, 4})
                                .solid("stone", {-4, -20, 4}, {4, 20, 5});
    CHECK(sensed(tunnel.rays_from({0, 0, 1.7}, Geometry::even_directions(4'096))).decay > 1.5);
}

TEST_CASE("the rendered tail has the decay that status reports") {
    Studio studio;
    studio.sound("burst.wav", {noise(0.02)});
    for (const char* const material : {"wood", "stone"}) {
        const Take take = studio.render(standing({room(material, {8, 6, 4})}).at(0.1, play("burst.wav")), 6);
        const double decay = take.status().decay;
        CHECK(take.above(700).below(1'400).after(0.15).decay_seconds() == Near{decay, decay * 0.1});
    }
}

TEST_CASE("there is no reverb until rays call for one") {
    Studio studio;
    studio.sound("burst.wav", {noise(0.02)});
    const Take take = studio.render(standing().at(0.1, play("burst.wav")), 0.5);
    REQUIRE(take.peak_db() > -30);
    CHECK(take.after(0.15).peak_db() == silence_db);
}

TEST_CASE("a material that was left behind falls to exactly zero") {
    Script script = standing({room("stone", {6, 5, 3})});
    for (int tenth = 1; tenth < 80; ++tenth) {
        script.at(tenth / 10.0, snapshot({field()}));
    }
    const Take take = Studio().render(script, 8);
    CHECK(take.status_at(0.1).signals.at("material.stone") > 0.9);
    CHECK(take.status().signals.at("material.stone") == 0);
}

TEST_CASE("an unknown material counts as solid, and is named once") {
    const std::string jelly = snapshot({room("jelly", {6, 5, 3})});
    const Take take = Studio().render(Script{}.at(0, jelly).at(0.1, jelly), 0.2);
    CHECK(take.status().signals.at("indoor") > 0.99);
    CHECK(take.warnings == "the game names \"material.jelly\", which the scene does not define\n");
}

TEST_CASE("a wall at eye level is not a roof") {
    const Take take =
        Studio().render(standing({R"("rays": [{"material": "stone", "hits": [0, 0, -1.7, 5, 0, 0]}])"}), 0.2);
    CHECK(take.status().signals.at("material.stone") == Near{1, 0.001});
    CHECK(take.status().signals.at("indoor") < 0.15);
}

}  // namespace
}  // namespace roomtone::test
