#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/checked_file.h"
#include "support/scape_studio.h"

namespace roomtone::test {
namespace {

struct Quirk {
    std::string text;
    /// Of a.wav, at its own pitch, in the soundscape "s".
    double gain = 0;
    std::string warning;
};

/// A soundscape with one loop, which has these keys.
std::string loop(std::string_view keys) {
    return fmt::format("s {{ fadetime 0.05 playlooping {{ wave a.wav {} }} }}", keys);
}

std::string random(std::string_view keys) {
    return fmt::format("s {{ playrandom {{ time 0.4 {} }} }}", keys);
}

TEST_CASE("soundscapes are read as Source's modders write them") {
    for (const Quirk& quirk : std::vector<Quirk>{
             {"\xEF\xBB\xBF\"S\"\r\r\n{\"FadeTime\"\"0.05\"PLAYLOOPING{//caf\xE9\r\n\"Wave\"\t\"A.WAV\" "
              "volume .5}}",
              0.5, ""},
             {loop(R"(volume "0.5, 0.5" suppress_on_restore 1)"), 0.5, ""},
             {loop("volume 0.1 volume VOL_NORM pitch PITCH_NORM"), 1, ""},
             {loop("volume 0.5 pitch 100.9"), 0.5, ""},
             {loop("volume 0.5 wave b.wav pitch 50"), 0.5, ""},
             {loop("volume 0.5 [$WIN32 || $OSX] volume 0.1 [$X360] volume 0.2 [$WIN32 && !$WIN32]"), 0.5, ""},
             {loop("volume 0.5") + "s [$X360] { dsp 1 }", 0.5, ""},
             {loop(R"(volume 0.5 wave "*)(#@^~a.wav")"), 0.5, ""},
             {"s { playsoundscape \"two words\" fadetime 0.05 dsp_player 0 dsp_spatial 2 } \"two words\" { "
              "playlooping { wave a.wav volume 0.5 } }",
              0.5, ""},
             {"s { fadetime 0.05 dsp_player 3 playlooping { wave a.wav volume 0.5 } }", 0.5,
              "dsp_player has no effect"},
             {loop("volume 0.5,0.5,0.9"), 0.5, "the rest are skipped"},
             {"// Old line ends\r" + loop("volume 0.5"), 0.5, ""},
             {"s { fadetime 0.05 playlooping { wave b.wav volume 0.1 } playsoundscape s playlooping { wave "
              "c.wav volume 0.01 } }",
              0, R"(warning: soundscape "s" plays itself)"},
             {loop("volume 0.5.2"), 0.5, R"("0.5.2" is not a number, and is read as 0.5)"},
             {loop("volume \"0.5\n\""), 0.5, "does not end on its line"},
             {loop("volume 3"), 1, "over full scale"},
             {loop("volume 0.5 position .1"), 0, ""},
             {loop("volume 0.5 position 8"), 0, "there is no position 8"},
             {loop(""), 0, "has no volume, so it plays nothing"},
             {loop("volume 0.5 pich 50"), 0.5, R"(did you mean "pitch"?)"},
             {"-- A BANNER\n-- of odd words\n" + loop("volume 0.5"), 0.5,
              "1:1: warning: this text is in no block"},
             {loop("volume 0.9") + '\n' + loop("volume 0.5"), 0.5,
              "also defined on line 1, and the last wins"},
             {loop("volume 0.5") + "s { }", 0.5, "is empty, so it does not exist"},
             {loop("volume 0.5") + '}', 0.5, "closes no block"},
             {"s { fadetime 0.05 playlooping { wave a.wav volume 0.5", 0.5, "never closed"},
             {"s { playsoundscape { nme x } playsoundscape { name s2 } }", 0,
              R"(there is no soundscape "s2")"},
             {random("volume 0.5 rndwave { wave a.wav }"), 0.5, ""},
             {random(R"(volume 0.5 origin "9000,0,0" rndwave { wave a.wav })"), 0.5, ""},
             {random("volume 0.5 rndwave { b.wav a.wav }"), 0.5, "only what follows it is played"},
             {random("pitch 100 rndwave { wave a.wav }"), 0, "has no volume"},
             {random("volume 0.5 wave a.wav"), 0, "has no rndwave"},
         }) {
        CAPTURE(quirk.text);
        ScapeStudio studio(quirk.text);
        CHECK(studio.render(standing({scape("s")}), 0.4).gain_at(0.3) == Near{quirk.gain, 0.002});
        const std::string messages = studio.diagnostics();
        CHECK_MESSAGE((quirk.warning.empty() ? messages.empty() : contains(messages, quirk.warning)),
                      messages);
    }
}

TEST_CASE("checked alone, blocks are counted as written, and missing sounds go unmentioned") {
    const CheckedFile file = CheckedFile::of_text(R"(
        a { soundmixer elsewhere playlooping { wave gone.mp3 volume 1 } playsoundscape { name b } }
        b { dsp 6.5 playrandom { volume 1 rndwave { wave x.vsnd wave y } } })");
    CHECK(file.messages == "");
    CHECK(
        file.counts ==
        std::map<std::string, std::size_t>{
            {"soundscapes", 2}, {"playlooping", 1}, {"playrandom", 1}, {"playsoundscape", 1}, {"waves", 3}});
}

TEST_CASE("#include appends a file's soundscapes, and #base fills the gaps in the first") {
    ScapeStudio studio(
        "#base \"parts\\Base.txt\"\n#include parts/more.txt\ns { playlooping { volume 0.5 } playsoundscape "
        "more }");
    studio.file("parts/base.txt", "any { fadetime 0.05 playlooping { wave a.wav volume 0.1 } }")
        .file("parts/more.txt", "#include last.txt")
        .file("parts/last.txt", "more { playlooping { wave b.wav volume 0.25 } }");
    const Take take = studio.render(standing({scape("s")}), 0.2);
    CHECK(take.gain_at(0.15) == Near{0.5, 0.002});
    CHECK(take.gain_at(0.15, 400) == Near{0.25, 0.002});
}

TEST_CASE("a scene that points at a game's folder plays it") {
    Studio studio("world = { game = 'Mod', map = 'dock' }");
    const auto looping = [](const char* name, const char* wave) {
        return fmt::format("{} {{ fadetime 0.05 playlooping {{ wave {} volume 1 }} }}", name, wave);
    };
    studio.tone("mod/Sound/a.wav", 200)
        .tone("mod/Sound/b.wav", 400)
        .file("mod/Scripts/soundmixers.txt",
              R"(GROUPRULES { All "" "" "" "" "" 50 0 0 100 0 } Default_Mix { All 0.5 })")
        .file(
            "mod/Scripts/soundscapes_manifest.txt",
            R"(soundscaples_manifest { file scripts\First.txt file scripts/addons/*.txt "file" "scripts/first.txt" file scripts/gone.txt })")
        .file("mod/Scripts/first.txt",
              looping("one", "a.wav") + looping("two", "a.wav") + looping("three", "a.wav"))
        .file("mod/Scripts/addons/a.txt", looping("two", "a.wav"))
        .file("mod/Scripts/addons/b.TXT", looping("two", "b.wav"))
        .file("mod/Scripts/soundscapes_dock.txt", looping("three", "b.wav"));
    for (const auto& [name, hz] : {std::pair{"one", 200}, {"two", 400}, {"three", 400}}) {
        CHECK(studio.render(standing({scape(name)}), 0.2).gain_at(0.15, hz) == Near{0.5, 0.002});
    }
    const CheckedFile manifest(studio / "mod/Scripts/soundscapes_manifest.txt");
    CHECK(manifest.counts.at("files") == 4);
    CHECK(contains(manifest.messages, R"(warning: there is no file "scripts/gone.txt")"));
}

TEST_CASE("a wave is found in any of the folders that differ only in case") {
    ScapeStudio studio(
        R"(s { fadetime 0.05 playlooping { wave AMBIENT/x.wav volume 1 } playlooping { wave ")\ambient\y.wav" volume 1 } })");
    const Take take =
        studio.tone("ambient/x.wav", 200).tone("Ambient/y.wav", 400).render(standing({scape("s")}), 0.2);
    CHECK(take.gain_at(0.15) == Near{1, 0.002});
    CHECK(take.gain_at(0.15, 400) == Near{1, 0.002});
}

}  // namespace
}  // namespace roomtone::test
