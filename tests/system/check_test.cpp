#include <doctest/doctest.h>

#include "support/process.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

std::string warnings_about(const std::string& scene) {
    Studio studio(scene);
    const Outcome outcome = run_roomtone({"check", studio.tone("a.wav", 200).scene()});
    REQUIRE(outcome.status == 0);
    return outcome.err;
}

TEST_CASE("check finds sounds that can never play, and passes those that only just can") {
    const std::string bed = "[bed.a]\nfile = 'a.wav'\n";
    const std::string branches =
        "branch = [{ name = 'in', share = { indoor = [[0, 0], [0.5, 1]] } }, { name = 'out' }]\n";
    const std::string nested = R"(branch = [
        { name = "in", share.indoor = [[0, 0], [0.5, 1]] },
        { name = "out", when.height = [[0, 1], [5, 0]] },
        { name = "out/deep", share.indoor = [[0.5, 0], [1, 1]] },
        { name = "out/rest" }]
        )";
    for (const auto& [scene, reason] : std::vector<std::pair<std::string, std::string>>{
             {bed + "when = 0", "scene.toml:1:1: warning: bed.a can never play: its when is always 0"},
             {bed + "when = { underwater = [[1, 0], [2, 1]] }",
              "no value of underwater, which is from 0 to 1, gets past its when"},
             {branches + bed + "branch = 'out'\nwhen = { indoor = [[0.5, 0], [1, 1]] }",
              "its when and the earlier branch.in.share"},
             {nested + bed + "branch = 'out/deep'", "branch.out/deep.share and the earlier branch.in.share"},
             {nested + bed + "branch = 'out/rest'\nwhen.height = [[5, 0], [9, 1]]",
              "its when and branch.out.when"},
             {bed + "gain_db = -150", "never above -150 dB"},
             {"group.g.path = 'a'\nmixer.Default_Mix.g = 0\n" + bed, "every mixer silences its group"},
             {"scatter.s = { clips = 'a.wav', every = 1, distance = 50, falloff = [1, 9] }",
              "beyond its falloff"},
         }) {
        CHECK_MESSAGE(contains(warnings_about(scene), reason), scene);
    }
    for (const std::string& scene : {
             branches + bed + "branch = 'out'\nwhen = { indoor = [[0.4, 0], [1, 1]] }",
             nested + bed + "branch = 'out/rest'\nwhen.height = [[4, 0], [9, 1]]",
             "signal.wet.sum = ['underwater', 'indoor']\n" + bed + "when = { wet = [[1, 0], [2, 1]] }",
             "group.g.path = 'a'\nmixer.Default_Mix.g = 0\nmixer.loud.g = 1\n" + bed,
         }) {
        CHECK(warnings_about(scene) == "");
    }
}

TEST_CASE("check finds signals that nobody sets") {
    CHECK(contains(
        warnings_about("signal.rain.default = 1\nbed.a = { file = 'a.wav', when.rain = [[0, 0], [1, 1]] }"),
        R"(nothing sets signal "rain")"));

    Studio studio(
        "bed.a = { file = 'a.wav', when = { var.rian = [[0, 0], [1, 1]], count.cat = [[0, 0], [1, 1]] } }");
    studio.tone("a.wav", 200)
        .file("game.jsonl", standing({variable("rain", 1), crowd("cat", "asleep", 1, {})}).text);
    CHECK(contains(run_roomtone({"check", studio.scene()}).out,
                   "only a game or a sensor can set: count.cat, var.rian"));
    const Outcome against = run_roomtone({"check", studio.scene(), "--game", studio / "game.jsonl"});
    CHECK(contains(against.err, R"(the game never sets "var.rian")"));
    CHECK(contains(against.err, R"(did you mean "var.rain")"));
    CHECK_FALSE(contains(against.err, R"("count.cat")"));
}

TEST_CASE("check finds bad loop seams, and passes noise and whole cycles in any codec") {
    Studio studio(
        "bed.cut.file = 'cut.wav'\nbed.faded.file = 'faded.ogg'\nbed.noise.file = "
        "'noise.wav'\nbed.whole.file = 'whole.ogg'");
    Samples faded = noise(4);
    for (std::size_t i = 0; i < sample_rate / 2; ++i) {
        faded[faded.size() - 1 - i] *= static_cast<float>(2 * i) / sample_rate;
    }
    studio.tone("cut.wav", 200.25)
        .sound("faded.ogg", {faded}, {Codec::vorbis})
        .sound("noise.wav", {noise(2)});
    const std::string warnings =
        run_roomtone({"check", studio.sound("whole.ogg", {sine()}, {Codec::vorbis}).scene()}).err;
    CHECK(contains(warnings, R"("cut.wav" has a bad loop seam: it jumps by -12 dBFS)"));
    CHECK(contains(warnings, R"("faded.ogg" has a bad loop seam: its level)"));
    CHECK_FALSE(contains(warnings, "noise.wav"));
    CHECK_FALSE(contains(warnings, "whole.ogg"));
}

TEST_CASE("a plot draws each signal and gain where it changes, and a name that holds markup stays text") {
    Studio studio("bed.'<script>&' = { file = 'a.wav', when.height = [[0, 0], [1, 1]] }");
    studio.tone("a.wav", 200).file("s.jsonl", standing().at(1, snapshot({R"("height": 1)"})).text);
    REQUIRE(run_roomtone({"render", studio.scene(), studio / "s.jsonl", "-o", studio / "o.wav", "--seconds",
                          "2", "--plot", studio / "p.svg"})
                .status == 0);
    const std::string svg = contents_of(studio / "p.svg");
    CHECK(contains(svg, ">bed.&#60;script&#62;&#38;</text>"));
    CHECK_FALSE(contains(svg, "<script"));
    CHECK(contains(svg, ">height</text>"));
    CHECK_FALSE(contains(svg, "underwater"));
    // At the foot of their lanes just before half way, and at the top by the end.
    for (const char* const point : {" 655.0,60.0 ", " 1150.0,30.0 ", " 655.0,98.0 ", " 1150.0,68.0 "}) {
        CHECK_MESSAGE(contains(svg, point), point);
    }
}

}  // namespace
}  // namespace roomtone::test
