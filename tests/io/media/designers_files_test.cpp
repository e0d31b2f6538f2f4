#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

/// How the files that a Mac leaves on other systems' disks begin.
std::string apple_double() {
    return std::string("\0\5\x16\7\0\2\0\0Mac OS X        \0\2", 26) + std::string(4'070, '\0');
}

Channels heard(Studio& studio) {
    CHECK(studio.diagnostics() == "");
    const Take take = studio.render(standing(), 0.6);
    REQUIRE(take.rms_db() > -45);
    return take.channels;
}

TEST_CASE("a file is found whatever its case, and however its accents are encoded") {
    const Channels plain = heard(Studio("bed.a.file = 'a.wav'").tone("a.wav", 200));
    const std::array spellings{"\u00e9t\u00e9/caf\u00e9 1.wav", "e\u0301te\u0301/cafe\u0301 1.wav",
                               "\u00c9T\u00c9/CAFE\u0301 1.WAV"};
    for (const char* const on_disk : spellings) {
        for (const char* const typed : spellings) {
            CHECK(heard(Studio(fmt::format("bed.a.file = '{}'", typed)).tone(on_disk, 200)) == plain);
        }
    }
}

TEST_CASE("side files among clips change nothing") {
    Studio studio("scatter.a = { clips = 'birds', every = 0.1, distance = [1, 1] }");
    studio.tone("birds/wren.WAV", 200, 0.1).sound("birds/owl.mp3", {noise(0.2)}, {Codec::mp3});
    const Channels clean = heard(studio);
    for (const char* const name :
         {".DS_Store", "._wren.WAV", "._owl.mp3", "Thumbs.db", "desktop.ini", "wren.WAV.asd",
          "wren.WAV.reapeaks", "peaks/wren.WAV.reapeaks", "wren.pkf", "wren.sfk", "wren.WAV.meta",
          "wren.WAV.import", "wren.uasset", "wren.akd", "wren.WAV.bak", "wren.WAV:Zone.Identifier",
          "__MACOSX/._wren.WAV", "Icon\r"}) {
        studio.write(std::string("birds/") + name, apple_double());
    }
    CHECK(heard(studio) == clean);
}

TEST_CASE("an MP3 file plays with padding ahead of its first frame") {
    Studio studio("bed.a.file = 'a.MP3'");
    studio.sound("a.MP3", {noise(1)}, {Codec::mp3});
    const Channels clean = heard(studio);
    CHECK(heard(studio.file("a.MP3", std::string(100, '\0') + contents_of(studio / "a.MP3"))) == clean);
}

TEST_CASE("a clip has one level and pitch in every format, rate and number of channels") {
    Studio studio("event.a.clips = 'a.snd'");
    for (const Saving& saving : {Saving{Codec::pcm24, 96'000}, Saving{Codec::float32, 44'100},
                                 Saving{Codec::extensible, 88'200}, Saving{Codec::aiff, 22'050}}) {
        for (const std::size_t channels : {1, 2}) {
            studio.sound("a.snd", Channels(channels, sine({.rate = saving.rate})), saving);
            const Take take = studio.render(standing().at(0, fire("a")), 0.6);
            CHECK(take.after(0.2).gain_db(200) == Near{0, 0.05});
        }
    }
}

TEST_CASE("a byte-order mark, CRLF, and 3.0 for 3 change nothing in a scene or script") {
    Studio studio("[world]\nmax_voices = 8\n[bed.a]\nfile = 'a.wav'\nchannels = [1]\ngain_db = -3\n");
    const Channels clean = heard(studio.tone("a.wav", 200));
    studio.set_scene(
        "\xEF\xBB\xBF"
        "format = 1.0\r\n[world]\r\nmax_voices = 8.0\r\n[bed.a]\r\nfile = 'a.wav'\r\nchannels = [1.0]\r\n"
        "gain_db = -3.0\r\n");
    CHECK(heard(studio) == clean);
    CHECK(studio.render({"\xEF\xBB\xBF{\"at\": 0.0, \"snapshot\": {}}\r\n\r\n"}, 0.6).channels == clean);
}

}  // namespace
}  // namespace roomtone::test
