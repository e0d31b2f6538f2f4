#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

double weight_at(std::string_view zone, Vec3 position, std::string_view axes = "z-up") {
    Studio studio(fmt::format("world.axes = '{}'\n[zone.z]\n{}", axes, zone));
    return studio.render(standing({listener(position)}), 0.1).status().signals.at("zone.z");
}

TEST_CASE("a blended border is centred on the boundary") {
    const char* const ball = "sphere = { center = [0, 0, 0], radius = 50 }\nblend = 20";
    CHECK(weight_at(ball, {40, 0, 0}) == 1);
    CHECK(weight_at(ball, {0, 45, 0}) == Near{0.75, 1e-9});
    CHECK(weight_at(ball, {0, 30, 40}) == Near{0.5, 1e-9});
    CHECK(weight_at(ball, {-60, 0, 0}) == 0);
}

TEST_CASE("a box may be turned about the up axis") {
    const char* const turned = "box = { center = [0, 0, 0], size = [20, 2, 2], rotation = 45 }";
    CHECK(weight_at(turned, {6, 6, 0}) == 1);
    CHECK(weight_at(turned, {6, -6, 0}) == 0);
    CHECK(weight_at(turned, {6, 6, 1.1}) == 0);
    // In Unity and Godot, a positive turn about y takes x towards -z.
    CHECK(weight_at(turned, {6, 0, -6}, "unity") == 1);
    CHECK(weight_at(turned, {6, 0, 6}, "godot") == 0);
}

TEST_CASE("a prism's outline may be concave") {
    const char* const l_shape =
        "prism = { points = [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]], bottom = 0, top = 3 }";
    CHECK(weight_at(l_shape, {8, 2, 1}) == 1);
    CHECK(weight_at(l_shape, {2, 4, 1}) == 1);
    CHECK(weight_at(l_shape, {8, 8, 1}) == 0);
    CHECK(weight_at(l_shape, {2, 2, 4}) == 0);
    CHECK(weight_at(l_shape, {2, 1, 8}, "unity") == 1);
}

TEST_CASE("zones follow the character, wherever the camera is") {
    Studio studio("zone.room.box = { min = [0, 0, 0], max = [4, 4, 3] }");
    const Take take = studio.render(
        standing({listener({9, 2, 5}), R"("character": {"position": {"x": 2, "y": 2, "z": 1}})"}), 0.1);
    CHECK(take.status().signals.at("zone.room") == 1);
    CHECK(take.status().signals.at("height") == 1);
}

TEST_CASE("a 10 cm border is as exact 30,000 km from the origin") {
    Studio studio(R"(
        [zone.far]
        box = { min = [3e7, 3e7, 0], max = [30000010, 30000010, 3] }
        blend = 0.1
        [bed.inside]
        file = "tone.wav"
        when = { "zone.far" = [[0, 0], [1, 1]] })");
    studio.sound("tone.wav", {sine()});
    for (const double inside : {-0.025, 0.0, 0.025}) {
        const Take take = studio.render(standing({listener({3e7 + inside, 3e7 + 5, 1})}), 0.6);
        CHECK(take.between(0.1, 0.6).gain_db(200) == Near{amplitude_db(0.5 + inside / 0.1), 0.01});
    }
}

}  // namespace
}  // namespace roomtone::test
