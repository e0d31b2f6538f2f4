#include <array>

#include <doctest/doctest.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

struct Mistake {
    const char* scene;
    const char* place_and_message;
    const char* cure;
};

constexpr auto mistakes = std::to_array<Mistake>({
    {"[bed.a]\nfile = 'a.wav'\ngain = -3", R"(3:1: error: unknown key "gain" in bed.a)",
     R"(did you mean "gain_db"?)"},
    {"[beds.a]", R"(1:2: error: unknown key "beds")", R"(did you mean "bed"?)"},
    {"[bed]\nfile = 'a.wav'", R"(2:1: error: "file" belongs to no bed)", "[bed.NAME]"},
    {"[bed.a]", "1:6: error: bed.a has no file", "file = "},
    {"[bed.'a.b']\nfile = 'a.wav'", R"(1:6: error: "a.b" cannot be a name)", "no dot"},
    {"bed.a = { file = 'a.wav', channels = [2, 3] }",
     R"(1:38: error: bed.a reads channel 3, but "a.wav" has 2)", "from 1 to 2"},
    {"bed.a = { file = 'a.wav', channels = [0] }",
     "1:38: error: bed.a.channels must be whole numbers that count from 1", "[1, 2]"},
    {"bed.a = { file = 'a.wav', gain_db = '-3 dB' }", "1:37: error: bed.a.gain_db needs a number",
     "no quotes or unit"},
    {"bed.a = { file = 'a.wav', pitch = nan }", "1:35: error: bed.a.pitch cannot be nan", "from 0.125 to 4"},
    {"bed.a = { file = 'a.wav', when = { heigth = [[0, 1]] } }",
     R"(1:36: error: there is no signal "heigth")", R"("height"?)"},
    {"bed.a = { file = 'a.wav', when = { rain = [[0, 1]] } }", R"(1:36: error: there is no signal "rain")",
     R"("var.rain")"},
    {"bed.a = { file = 'a.wav', when = { height = [[2, 1], [1, 0]] } }",
     "1:45: error: bed.a.when has a curve whose points are out of order", "rising order"},
    {"bed.a = { file = 'a.wav', when = [[0, 1]] }", "1:34: error: bed.a.when needs a number or a curve",
     "{ height = "},
    {"bed.a = { file = 'a.wav', branch = 'park' }\nbranch = [{ name = 'out' }, { name = 'out/park' }]",
     R"(1:36: error: bed.a needs a branch "park")", R"("out/park"?)"},
    {R"(bed.a.file = "sounds\wind.wav")", "1:22: error:", "with / in place of"},
    {"branch = [{ name = 'a' }, { name = 'b' }]", "1:36: warning: branch.b is never heard", "move it above"},
    {"emitter.a = { file = 'a.wav', position = [1, 2] }", "1:42: error: emitter.a.position needs a list of 3",
     "[12, 40, 1]"},
    {"emitter.a = { file = 'a.wav', position = [1, 2, 3], falloff = [9, 2] }",
     "1:63: error: emitter.a.falloff runs backwards", "smaller number first"},
    {"crowd.a.kind = 'car'", "1:7: error: crowd.a has no tiers", "fade_in"},
    {"[zone.a]\nblend = 1", "1:7: error: zone.a has 0 shapes", "sphere, box or prism"},
    {"zone.a.box = { min = [0, 0, 0], max = [1, -1, 1] }", "1:39: error: zone.a.box is inside out",
     "at least that of min"},
    {"signal.a.sum = ['b']\nsignal.b.max = ['a']", R"(2:17: error: signal "a" is made from itself)",
     "take it out"},
    {"world.axes = 'Unreal'", R"(1:14: error: world.axes cannot be "Unreal")", R"(did you mean "unreal"?)"},
    {"format = 2", "1:10: error: this Roomtone reads scenes of format 1 only", "newer Roomtone"},
});

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST_CASE("each mistake in a scene gets one message, with its file, line and cure") {
    Studio studio;
    studio.sound("a.wav", numbered_channels(2));
    for (const Mistake& mistake : mistakes) {
        studio.set_scene(mistake.scene);
        const std::string said = studio.diagnostics();
        CAPTURE(said);
        CHECK(said.starts_with("scene.toml:" + std::string(mistake.place_and_message)));
        REQUIRE(occurrences(said, "  cure: ") == 1);
        CHECK(contains(said.substr(said.find("  cure: ")), mistake.cure));
    }
}

TEST_CASE("all the mistakes in a scene and its sounds are reported in one go, in the order of the file") {
    const std::string said = Studio(R"([emitter.z]
file = "gone.wav"
position = [1, 2]
[bed.a]
file = "also gone.wav"
pich = 2
[zone.a]
sphere = { center = [0, 0, 0], radius = -1 })")
                                 .diagnostics();
    CAPTURE(said);
    CHECK(occurrences(said, "error: ") == 5);
    std::size_t last = 0;
    for (const char* const line : {"toml:2:", "toml:3:", "toml:5:", "toml:6:", "toml:8:"}) {
        last = said.find(line, last);
        CHECK(last != std::string::npos);
    }
}

TEST_CASE("a scene as Windows saves it plays the same") {
    Studio studio("[bed.a]\nfile = 'Café terrace/A.WAV'\ngain_db = -3.0\n");
    const Recording clean = studio.sound("Café terrace/A.WAV", {sine()}).render(standing(), 0.2);
    studio.set_scene("\xEF\xBB\xBF[bed.a]\r\nfile = 'Café terrace\\A.WAV'\r\n\tgain_db=-3");
    REQUIRE(clean.rms_db() > -30);
    CHECK(Recording(studio.render(standing(), 0.2)) == clean);
}

TEST_CASE("a name cannot pose as a line of the report, or colour the terminal") {
    const std::string said = Studio(R"(bed."a\nerror: b\u001B[31m".file = "c\rd")").diagnostics();
    REQUIRE(contains(said, "cannot play"));
    CHECK_FALSE(contains(said, "\nerror"));
    CHECK(said.find_first_of("\r\x1B") == std::string::npos);
}

}  // namespace
}  // namespace roomtone::test
