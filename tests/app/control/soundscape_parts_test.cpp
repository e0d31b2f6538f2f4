#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/scape_studio.h"

namespace roomtone::test {
namespace {

/// In Source, y is to the left.
const std::string left_and_right = R"("soundscape_positions": {"1": {"y": 200}, "3": {"y": -200}})";

/// Where the tone is once its fade is over: "left", "right", "everywhere" or "nowhere".
std::string place_of(const Take& take, double hz) {
    const Recording end = take.after(take.seconds() - 0.2);
    const double balance = end.left().gain_db(hz) - end.right().gain_db(hz);
    if (end.gain_db(hz) < -80) {
        return "nowhere";
    }
    if (std::abs(balance) < 0.1) {
        return "everywhere";
    }
    return balance > 20 ? "left" : "right";
}

/// a.wav has no position, and b.wav has position 1.
std::string places_under(std::string_view outer, std::string_view inner = "") {
    ScapeStudio studio(fmt::format(R"(
        top {{ playsoundscape {{ name middle {} }} }}
        middle {{ playsoundscape {{ name leaf {} }} }}
        leaf {{ playlooping {{ wave a.wav volume 0.05 }} playlooping {{ wave b.wav volume 0.05 position 1 }} }})",
                                   outer, inner));
    const Take take = studio.render(standing({scape("top"), left_and_right}), 0.5);
    return place_of(take, 200) + ' ' + place_of(take, 400);
}

TEST_CASE("nested positions add, and the outermost override wins") {
    CHECK(places_under("") == "everywhere left");
    CHECK(places_under("position 1", "position 1") == "everywhere right");
    CHECK(places_under("position 1") == "everywhere nowhere");
    CHECK(places_under("positionoverride 3") == "right right");
    CHECK(places_under("positionoverride 3", "positionoverride 1") == "right right");
    CHECK(places_under("position 2", "positionoverride 1") == "right right");
    CHECK(places_under("ambientpositionoverride 3") == "right left");
    CHECK(places_under("ambientpositionoverride 3", "ambientpositionoverride 1") == "right left");
    CHECK(places_under("ambientpositionoverride 3", "positionoverride 1") == "left left");
}

TEST_CASE("nested volumes multiply, eight levels play, and the ninth does not") {
    std::string chain;
    for (int level = 0; level < 10; ++level) {
        const char* const wave = level == 8 ? "a.wav" : "b.wav";
        chain +=
            fmt::format("s{} {{ playsoundscape {{ name s{} volume 0.9 dsp 5 }} {} }}\n", level, level + 1,
                        level >= 8 ? fmt::format("playlooping {{ wave {} volume 0.5 }}", wave) : "");
    }
    ScapeStudio studio(chain);
    const Take take = studio.render(standing({scape("s0")}), 1);
    CHECK(take.gain_at(0.9) == Near{0.5 * std::pow(0.9, 8), 0.002});
    CHECK(place_of(take, 400) == "nowhere");
    CHECK(contains(studio.diagnostics(), R"("s0" nests 9 levels, and those past 8 are not played)"));
}

TEST_CASE("a sound at a place fades by its sound level, attenuation or radius") {
    const auto heard = [](std::string_view keys) {
        ScapeStudio studio(fmt::format(
            R"(s {{ fadetime 0.1 playlooping {{ wave a.wav volume 1 origin "1000, 0, 0;" {} }} }})", keys));
        return studio.render(standing({scape("s")}), 0.3).gain_at(0.25);
    };
    CHECK(heard("") == Near{0.138, 0.002});
    CHECK(heard("attenuation 0.8") == Near{0.138, 0.002});
    CHECK(heard("soundlevel sndlvl_81dB") == Near{0.275, 0.002});
    CHECK(heard("soundlevel SNDLVL_TALKING attenuation 0") == Near{1, 0.002});
    CHECK(heard("soundlevel SNDLVL45dB") == Near{1, 0.002});
    CHECK(heard("attenuation ATTN_IDLE") == Near{1, 0.002});
    CHECK(heard("soundlevel SNDLVL_999dB") == Near{0.138, 0.002});
    CHECK(heard("radius 200") == Near{1.0 / 3, 0.002});
}

TEST_CASE("origins are turned to the scene's axes and units, and a zone can give the positions") {
    ScapeStudio studio(
        R"(s { fadetime 0.1 playlooping { wave a.wav volume 1 origin "0 -1000 0" } playlooping { wave b.wav volume 1 position 2 } })");
    studio.set_scene(R"(
        world = { axes = "unity", soundscapes = "s.txt" }
        zone.z = { sphere = { center = [0, 0, 0], radius = 99 }, soundscape = "S", positions = [[], [], [-25.4, 0, 0]] })");
    const Take take = studio.render(standing(), 0.4);
    CHECK(place_of(take, 200) == "right");
    CHECK(place_of(take, 400) == "left");
    CHECK(take.gain_at(0.3) == Near{0.138, 0.002});
    CHECK(take.gain_at(0.3, 400) == Near{0.138, 0.002});
}

TEST_CASE("the same loop at a new position crossfades") {
    ScapeStudio studio("s { playlooping { wave a.wav volume 0.3 position 0 soundlevel SNDLVL_NONE } }");
    const auto at = [](int y) {
        return snapshot({scape("s"), fmt::format(R"("soundscape_positions": {{"0": {{"y": {}}}}})", y)});
    };
    const Take take = studio.render(Script{}.at(0, at(200)).at(2, at(-200)), 3.5);
    CHECK(take.left().gain_at(2.45) == Near{0.15, 0.005});
    CHECK(take.right().gain_at(2.45) == Near{0.15, 0.005});
    CHECK(place_of(take, 200) == "right");
}

TEST_CASE("Source's waves loop from their cue point without a click, whatever their encoding") {
    for (const auto& [codec, rate] :
         {std::pair{Codec::pcm16, 44'100}, {Codec::pcm8, 11'025}, {Codec::adpcm, 22'050}}) {
        CAPTURE(rate);
        Samples wave = sine({.hz = 600, .seconds = 0.4, .rate = rate});
        const auto cue = static_cast<unsigned>(wave.size());
        wave.append_range(sine({.seconds = 0.4, .rate = rate}));
        ScapeStudio studio(R"(s { fadetime 0.01 playlooping { wave ")Ambient\HUM.wav" volume 1 } })");
        const Take take = studio.sound("ambient/hum.wav", {wave}, {.codec = codec, .rate = rate, .cue = cue})
                              .render(standing({scape("s")}), 3);
        CHECK(take.gain_at(0.2, 600) == Near{1, 0.03});
        CHECK(take.after(0.5).gain_db(600) < -40);
        for (int step = 25; step < 145; ++step) {
            CHECK(take.gain_at(step * 0.02) == Near{1, 0.1});
        }
        // Below 16 bits the material itself is noisier than a click, so the seams are held to that noise.
        const double between_seams = take.between(0.5, 0.76).click_db(0.05);

        CHECK(take.click_db(0.5) < std::max(click_limit_db, between_seams + 2));
    }
}

TEST_CASE("a stereo loop keeps its sides, and a missing wave is named while the rest play") {
    ScapeStudio studio(
        "s { fadetime 0.1 playlooping { wave wide.wav volume 1 } playlooping { wave gone.wav volume 1 } "
        "playlooping { wave ../out.wav volume 1 } }");
    const Take take =
        studio.sound("wide.wav", {sine(), sine({.hz = 400})}).render(standing({scape("s")}), 0.5);
    CHECK(place_of(take, 200) == "left");
    CHECK(place_of(take, 400) == "right");
    CHECK(contains(take.warnings, R"(cannot play "gone.wav": there is no such file)"));
    CHECK(contains(take.warnings, "outside the scene's sound folder"));
    CHECK(contains(studio.diagnostics(), R"(s.txt:1:76: warning: there is no sound "gone.wav")"));
}

}  // namespace
}  // namespace roomtone::test
