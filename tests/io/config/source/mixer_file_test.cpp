#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/checked_file.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

const std::string rules = R"(MixGroups {
    "Wind" "Ambient\Wind" "" "" "" "" 50 0 0 100 40
    "All"  ""             "" "" "" "" 50 0 0 100 40
}
)";

/// The gain of a bed in Wind, and of one in All.
std::array<double, 2> gains_with(const std::string& mixers) {
    Studio studio("world.mixers = 'M.TXT'\nbed = { a.file = 'ambient/wind/a.wav', b.file = 'b.wav' }");
    const Take take = studio.file("m.txt", mixers)
                          .tone("ambient/wind/a.wav", 200)
                          .tone("b.wav", 400)
                          .render(standing(), 0.2);
    return {take.gain_at(0.15), take.gain_at(0.15, 400)};
}

struct Quirk {
    std::string rows;
    std::array<double, 2> gains;
    std::string warning;
};

TEST_CASE("a mixer's rows are read as Source's modders write them") {
    for (const Quirk& quirk : std::vector<Quirk>{
             {"wind .5\nALL 1.5 1 1", {0.5, 1.5}, ""},
             {"\"Wind\"\t\"0.5\" \"1\" \"1\" \"0\"\r\n\"All\" \"0.8\" // \"0.1\"", {0.5, 0.8}, ""},
             {"Wind 1 1 1 0.25 0", {1, 0.75}, ""},
             {"Wind 0.5 [$WIN32]\nWind 0.1 [$X360]\nAll 0.2 [!$WIN32]", {0.5, 1}, ""},
             {"Wind 0.2\nWind 0.5", {0.5, 1}, R"(6:1: warning: "Wind" has two rows)"},
             {"Wnd 0.2\nAll 0.5", {0.5, 0.5}, R"(did you mean "Wind"?)"},
             {"\"Wind\" \"0.5\" \"1.0 \"1.0\" \"0.0\" \"0.0\"\nAll 0.8",
              {0.5, 0.8},
              "warning: a quote is missing"},
             {"Wind 0.5x", {0.5, 1}, R"("0.5x" is not a number, and is read as 0.5)"},
             {"Wind nan\nAll -1", {0, 0}, "-1 is out of range"},
         }) {
        CAPTURE(quirk.rows);
        for (const std::string& mixers :
             {fmt::format("{}Default_Mix {{ {}\n}}", rules, quirk.rows),
              fmt::format("\xEF\xBB\xBF{}\"SoundMixers\"{{\"default_mix\"{{ {}\n}}}}", rules, quirk.rows)}) {
            const auto gains = gains_with(mixers);
            CHECK(gains[0] == Near{quirk.gains[0], 0.002});
            CHECK(gains[1] == Near{quirk.gains[1], 0.002});
            const std::string messages = CheckedFile::of_text(mixers).messages;
            CHECK_MESSAGE((quirk.warning.empty() ? messages.empty() : contains(messages, quirk.warning)),
                          messages);
        }
    }
}

TEST_CASE("a group's rules are alternatives, each with its own ducking, and match sound characters") {
    Studio studio("world.mixers = 'm.txt'\nbed = { a.file = 'a.wav', b.file = 'b.wav' }");
    studio.tone("a.wav", 200).tone("b.wav", 400).tone("voicesfx.wav", 600).file("m.txt", R"(GROUPRULES {
        Chat ?VoiceSfx "" "" "" "" ""  0 1 100 0
        Beds a.wav     "" "" "" "" 20  1 0 50  0
        Beds b.wav     "" "" "" "" 20  0 0 50  0
        })");
    CHECK(studio.render(standing().at(0, play("voicesfx.wav")), 1).gain_at(0.9) == Near{1, 0.002});
    const Take take = studio.render(standing().at(0, play("?voicesfx.wav")), 1);
    CHECK(take.gain_at(0.9) == Near{0.5, 0.002});
    CHECK(take.gain_at(0.9, 400) == Near{1, 0.002});
}

TEST_CASE("a mixer file's things are counted, in whatever order its sections come") {
    const CheckedFile file = CheckedFile::of_text(
        "Layer_Triggers {\nhush wind 0 1 0 0\nHUSH all 0 1 0 0\n}\nMixLayers { Hush { All 0.5 }\nIdle { } "
        "}\n" +
        rules);
    CHECK(file.messages == "");
    CHECK(file.counts == std::map<std::string, std::size_t>{
                             {"rules", 2}, {"groups", 2}, {"mixers", 0}, {"layers", 2}, {"triggers", 2}});
}

TEST_CASE("check warns by line of shadowed rules, undefined names and typos") {
    const std::string tail = R"("" "" "" 50 0 0 100 0)";
    for (const auto& [text, warning] : std::map<std::string, std::string>{
             {fmt::format("MixGroups {{\nawesome awesome/ \"\" {0}\nnot not_awesome/ \"\" {0}\n}}", tail),
              R"(3:1: warning: the rule for "not" is shadowed: "awesome", on line 2)"},
             {rules + "LayerTriggers {\nHush Wind 0 1 0 0 }", R"(6:1: warning: there is no layer "Hush")"},
             {rules + "MixLayer { Hush { Wind 0 } }", R"(did you mean "MixLayers"?)"},
             {rules + "LayerTrigers { Hush Wind 0 1 0 0 }", R"(did you mean "LayerTriggers"?)"},
             {rules + "Default_Mix { All 1 }\nMixLayers { Hush {\nWind 0 } }",
              R"(7:1: warning: layer "Hush" does not reach "Wind")"},
             {rules + "Default_Mix { All 1", "5:13: warning: this block is never closed"},
             {"MixGroups {\nA \"\" \"\" CHAN_VOCIE \"\" \"\" 50 0 0 100 0 }",
              R"(did you mean "CHAN_VOICE"?)"},
             {"MixGroups {\nA a/ 50 0 0 100 0 }", "2:1: warning: this rule has 7 columns"}}) {
        const CheckedFile file = CheckedFile::of_text(text);
        CHECK_MESSAGE(contains(file.messages, warning), file.messages);
        CHECK_FALSE(file.failed);
    }
    const std::string reachable = fmt::format(
        "MixGroups {{\nwide a/ \"\" {0}\nnarrow a/b \"\" {0}\n}} Default_Mix {{ narrow 1 }}", tail);
    CHECK(CheckedFile::of_text(reachable).messages == "");
}

}  // namespace
}  // namespace roomtone::test
