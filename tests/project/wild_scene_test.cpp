#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/geometry.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr auto files =
    std::to_array<std::string_view>({"underwater", "cave", "machine_room", "wind", "wind_thin", "desert",
                                     "forest", "frogs", "prairie", "night", "rain", "rain_roof"});

/// The example scene, with noise in place of its bank.
struct Wild : Studio {
    Wild() {
        const std::string scene = contents_of(in_project("config/wild.toml"));
        const std::string_view bank = "../soundbanks/wild";
        set_scene(scene.substr(0, scene.find(bank)) + '.' + scene.substr(scene.find(bank) + bank.size()));
        for (std::size_t i = 0; i < files.size(); ++i) {
            sound(fmt::format("{}.wav", files.at(i)), {noise(0.5, i)});
        }
        sound("thunder/1.wav", {noise(1)});
    }

    /// The beds that are within 12 dB of full level.
    std::string heard(Fields fields) {
        std::string names;
        const Take take = render(standing(fields), 0.1);
        for (const auto& [name, gain] : take.status().gains) {
            names += gain > 0.25 ? name.substr(name.find('.') + 1) + ' ' : "";
        }
        return names;
    }
};

TEST_CASE("the wild scene asks each of its questions") {
    Wild wild;
    CHECK(wild.diagnostics() == "");
    const std::string trees = crowd("tree", "", 40, {10, 0, 0});
    const std::string plants = crowd("plant", "", 90, {10, 0, 0});
    CHECK(wild.heard({field()}) == "desert wind ");
    CHECK(wild.heard({field(), plants}) == "prairie wind ");
    CHECK(wild.heard({field(), trees}) == "forest wind ");
    CHECK(wild.heard({field(), crowd("tree", "", 40, {90, 0, 0})}) == "desert wind ");
    CHECK(wild.heard({field(), plants, variable("hour", 23)}) == "crickets wind ");
    CHECK(wild.heard({field(), plants, variable("temperature", -5)}) == "wind ");
    CHECK(wild.heard({field(), trees, R"("variables": {"hour": 23, "humidity": 0.9})"}) == "frogs wind ");
    CHECK(wild.heard({field(), trees, R"("variables": {"hour": 23, "humidity": 0.1})"}) == "wind ");
    CHECK(wild.heard({field(), variable("air_density", 0.3)}) == "desert thin_wind ");
    CHECK(wild.heard({field(), variable("air_density", 0)}) == "");
    CHECK(wild.heard({room("rock", {6, 6, 3})}) == "cave ");
    CHECK(wild.heard({room("metal", {6, 6, 3})}) == "construct ");

    const Geometry hut =
        Geometry{}.room("wood", {-3, -3, -0.01}, {3, 3, 3}).solid("soil", {-3, -3, -0.01}, {3, 3, 0});
    CHECK(wild.render(standing({hut.rays_from({0, 0, 1.7})}), 0.1).status().gains.at("bed.cave") == 0);

    const Geometry shelter = Geometry{}.ground("soil").solid("wood", {-3, -3, 3}, {3, 3, 3.2});
    CHECK(wild.render(standing({shelter.rays_from({0, 0, 1.7})}), 0.1).status().gains.at("bed.cave") == 0);

    const Take diving =
        wild.sound("underwater.wav", {sine()}).render(standing({field(), R"("underwater": 1)"}), 0.5);
    CHECK(diving.gain_at(0.3) == Near{1, 0.05});
    CHECK(diving.after(0.1).above(4'000).rms_db() < -60);
}

TEST_CASE("in the wild scene, rain is full outside, muffled under a roof, and gone under 30 m of rock") {
    Wild wild;
    for (const std::string_view file : files) {
        if (!file.starts_with("rain")) {
            wild.sound(fmt::format("{}.wav", file), {Samples(480)});
        }
    }
    const auto rain = [&](const std::string& rays, double cover) {
        return wild.render(standing({rays, variable("rain", 1), fmt::format(R"("cover": {})", cover)}), 1.5)
            .after(1);
    };
    const Recording open = rain(field(), 0);
    const Recording roofed = rain(room("wood", {6, 6, 3}), 0.1);
    CHECK(open.rms_db() == Near{-20, 0.1});
    const double lows = roofed.below(500).rms_db() - open.below(500).rms_db();
    CHECK(lows == Near{-10.5, 4.5});
    CHECK(roofed.above(4'000).rms_db() - open.above(4'000).rms_db() < lows - 12);
    double last = roofed.rms_db();
    for (const double cover : {0.6, 1.0, 2.0, 4.0, 8.0, 14.0}) {
        const double level = rain(room("wood", {6, 6, 3}), cover).rms_db();
        CHECK(level < last);
        last = level;
    }
    CHECK(rain(room("rock", {6, 6, 3}), 30).peak_db() == silence_db);
}

TEST_CASE("in the wild scene, a closed room is a cave by its share of rock, and lets no birds in") {
    Wild wild;
    const auto gains_in = [&](const Geometry& world) {
        return wild.render(standing({world.rays_from({}), crowd("tree", "", 40, {10, 0, 0})}), 0.1)
            .status()
            .gains;
    };
    const auto built_of = [](const char* material) {
        return Geometry{}.room(material, {-3, -3, -1.5}, {3, 3, 1.5});
    };
    CHECK(gains_in(built_of("brick")).at("bed.cave") < 0.001);
    CHECK(std::pow(gains_in(built_of("rock")).at("bed.cave"), 2) >= 0.9);
    const Geometry half_rock = built_of("brick")
                                   .solid("rock", {0, -3, -1.5}, {3, 3, -1.49})
                                   .solid("rock", {0, -3, 1.49}, {3, 3, 1.5})
                                   .solid("rock", {0, -3, -1.5}, {3, -2.99, 1.5})
                                   .solid("rock", {0, 2.99, -1.5}, {3, 3, 1.5})
                                   .solid("rock", {2.99, -3, -1.5}, {3, 3, 1.5});
    CHECK(std::pow(gains_in(half_rock).at("bed.cave"), 2) == Near{0.5, 0.05});
    CHECK(gains_in(Geometry{}.solid("soil", {-99, -99, -9}, {99, 99, -1.5})).at("bed.forest") > 0.99);
    CHECK(gains_in(built_of("jelly")).at("bed.forest") < 0.001);
}

TEST_CASE("in the wild scene, thunder is quieter in a cave than outside, and follows both sliders") {
    Wild wild;
    for (const std::string_view file : files) {
        wild.sound(fmt::format("{}.wav", file), {Samples(480)});
    }
    const auto thunder = [&](const std::string& place, std::string_view volumes = "") {
        const Script storm =
            standing({place, variable("rain", 1), fmt::format(R"("volumes": {{{}}})", volumes)})
                .at(0, '{' + setting("scatter.thunder.every", "0.5") + '}');
        return wild.render(storm, 1.5).rms_db();
    };
    const double outside = thunder(field());
    REQUIRE(outside > -30);
    CHECK(thunder(field(), R"("weather": 0.5, "ambience": 0.5)") == Near{outside - 12.04, 0.1});
    CHECK(thunder(room("rock", {6, 6, 3}) + R"(, "cover": 5)") < outside - 12);
    CHECK(thunder(room("rock", {6, 6, 3}) + R"(, "cover": 30)") == silence_db);
}

TEST_CASE("in the wild scene, a thin wood is part forest, part prairie and part desert") {
    const std::string growth = R"("populations": [{"kind": "tree", "offsets": [10, 0, 0], "counts": [14]},
                                                  {"kind": "plant", "offsets": [10, 0, 0], "counts": [32.5]}])";
    const auto gains = Wild().render(standing({field(), growth}), 0.1).status().gains;
    CHECK(std::pow(gains.at("bed.forest"), 2) == Near{0.5, 0.005});
    CHECK(std::pow(gains.at("bed.desert"), 2) == Near{0.25, 0.005});
    CHECK(std::pow(gains.at("bed.prairie"), 2) == Near{0.212, 0.005});
}

}  // namespace
}  // namespace roomtone::test
