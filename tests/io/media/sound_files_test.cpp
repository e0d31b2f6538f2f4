#include <algorithm>

#include <doctest/doctest.h>
#include <sys/stat.h>

#include "io/media/clip_cache.h"
#include "io/media/sound_file.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr const char* one_bed = "bed.a.file = 'take.snd'";

TEST_CASE("every depth and container gives the same level, with channels in order") {
    Studio studio("bed.a = { file = 'take.snd', channels = [18, 1, 9, 2] }");
    for (const Codec codec : {Codec::float32, Codec::pcm16, Codec::pcm24, Codec::pcm32, Codec::extensible,
                              Codec::rf64, Codec::aiff}) {
        const Recording heard = studio.sound("take.snd", numbered_channels(18), {codec})
                                    .render(standing(), 0.3)
                                    .between(0.1, 0.3);
        CHECK(heard.speakers({front_left}).channel_db(18) == Near{0, 0.01});
        CHECK(heard.speakers({front_right}).channel_db(1) == Near{0, 0.01});
        CHECK(heard.speakers({rear_left}).channel_db(9) == Near{0, 0.01});
    }
}

TEST_CASE("eighteen channels stream from Vorbis and Opus too") {
    Studio studio("bed.a = { file = 'take.snd', channels = [17] }");
    for (const Codec codec : {Codec::vorbis, Codec::opus}) {
        const Take take = studio.sound("take.snd", numbered_channels(18), {codec}).render(standing(), 2);
        CHECK(take.after(0.5).channel_db(17) == Near{0, 0.5});
    }
}

TEST_CASE("a seek in Vorbis is exact, up to its last page, and after the file has been renamed") {
    Studio studio;
    SoundFile file = SoundFile::open(studio.sound("a.ogg", {noise(4)}, {Codec::vorbis}) / "a.ogg").value();
    Samples whole(file.frames());
    REQUIRE(file.read(whole));
    REQUIRE(Recording{{whole}}.rms_db() > -30);
    std::filesystem::rename(studio / "a.ogg", studio / "b.ogg");
    Samples part(100);
    for (std::size_t back = part.size(); back < whole.size(); back = back * 3 / 2) {
        CAPTURE(back);
        REQUIRE(file.seek(whole.size() - back));
        REQUIRE(file.read(part));
        CHECK(std::ranges::equal(part, std::span(whole).last(back).first(part.size())));
    }
}

TEST_CASE("a truncated file is named, in every format") {
    Studio studio(one_bed);
    for (const Codec codec : {Codec::pcm16, Codec::extensible, Codec::adpcm, Codec::rf64, Codec::aiff,
                              Codec::flac, Codec::vorbis, Codec::opus, Codec::mp3}) {
        CAPTURE(codec);
        REQUIRE(studio.sound("take.snd", {noise(4)}, {codec}).diagnostics() == "");
        std::filesystem::resize_file(studio / "take.snd",
                                     std::filesystem::file_size(studio / "take.snd") * 2 / 3);
        const std::string said = studio.diagnostics();
        CAPTURE(said);
        CHECK(contains(said, R"(scene.toml:1:14: error: bed.a cannot play "take.snd": it is truncated)"));
    }
}

TEST_CASE("an Ogg file that is cut between pages, or has more after its last, is named") {
    Studio studio(one_bed);
    for (const Codec codec : {Codec::vorbis, Codec::opus}) {
        const std::string other = contents_of(studio.sound("take.snd", {noise(1)}, {codec}) / "take.snd");
        const std::string whole = contents_of(studio.sound("take.snd", {noise(4)}, {codec}) / "take.snd");
        CHECK(contains(studio.file("take.snd", whole.substr(0, whole.rfind("OggS"))).diagnostics(),
                       "it is truncated: its last page is missing"));
        CHECK(contains(studio.file("take.snd", whole + other).diagnostics(), "more than one stream"));
    }
}

TEST_CASE("a truncated WAV file is named, however many notes come before its audio") {
    Studio studio(one_bed);
    std::string bytes = contents_of(studio.sound("take.snd", {noise(1)}, {Codec::pcm16}) / "take.snd");
    // A list of 4 + 8 * 264 bytes, with eight comments of 256.
    std::string notes("LIST\x44\x08\0\0INFO", 12);
    for (int i = 0; i < 8; ++i) {
        notes += std::string("ICMT\0\1\0\0", 8) + std::string(255, 'x') + '\0';
    }
    REQUIRE(studio.file("take.snd", bytes.insert(bytes.find("data"), notes)).diagnostics() == "");
    CHECK(contains(studio.file("take.snd", bytes.substr(0, 50'000)).diagnostics(), "it is truncated"));
}

TEST_CASE("what is not a sound file is named, with the reason") {
    Studio studio(one_bed);
    CHECK(contains(studio.diagnostics(), R"("take.snd": there is no such file)"));
    studio.write("takes.snd", "");
    CHECK(contains(studio.diagnostics(), R"(did you mean "takes.snd"?)"));
    REQUIRE(mkfifo((studio / "take.snd").c_str(), 0600) == 0);
    CHECK(contains(studio.diagnostics(), "it is not a regular file"));
    std::filesystem::remove(studio / "take.snd");
    for (const char* const bytes : {"", "version https://git-lfs.github.com/spec/v1\n"}) {
        studio.write("take.snd", bytes);
        CHECK(contains(studio.diagnostics(), R"("take.snd": it is not audio)"));
    }
    CHECK(contains(studio.sound("take.snd", {{}}).diagnostics(), "it holds no audio"));
    CHECK(contains(studio.sound("take.snd", {Samples(5)}).diagnostics(), "it is too short to loop"));
}

TEST_CASE("NaN and infinity in a sound file are played as silence, and poison nothing") {
    const Samples tone = sine({.seconds = 2, .rate = 44'100});
    Samples damaged = tone;
    damaged[0] = damaged[9'000] = damaged.back() = NAN;
    damaged[9'100] = INFINITY;
    damaged[9'200] = -3e38F;
    for (const char* const scene : {"bed.a = { file = 'a.wav', lowpass_hz = 5000 }",
                                    "emitter.a = { file = 'a.wav', position = [0, 1, 0] }", ""}) {
        Studio studio(scene);
        const Script script = standing({room("carpet", {3, 3, 3})}).at(*scene != 0 ? 9 : 0, play("a.wav"));
        const Take clean = studio.sound("a.wav", {tone}, {.rate = 44'100}).render(script, 1.9);
        const Take take = studio.sound("a.wav", {damaged}, {.rate = 44'100}).render(script, 1.9);
        REQUIRE(clean.rms_db() > -20);
        CHECK(take.peak_db() < -6);
        CHECK(take.after(1).gain_db(200) == Near{clean.after(1).gain_db(200), 0.01});
        CHECK(contains(studio.diagnostics() + take.warnings, R"("a.wav" has samples that are not numbers)"));
    }
}

TEST_CASE("the cache of one-shots drops the least recently used, but never one that is playing") {
    const auto megabyte = [] { return LoadedClip{{.channels = {std::vector<std::int16_t>(500'000)}}}; };
    ClipCache cache(3'100'000);
    const auto playing = cache.insert({"a"}, megabyte()).value();
    REQUIRE(cache.insert({"b"}, megabyte()));
    REQUIRE(cache.insert({"c"}, megabyte()));
    REQUIRE(cache.find({"b"}));
    const auto also_playing = cache.insert({"d"}, megabyte()).value();
    CHECK(cache.find({"a"}) == playing);
    CHECK_FALSE(cache.find({"c"}));

    const auto third = cache.find({"b"});
    CHECK_FALSE(cache.insert({"e"}, megabyte()));
}

TEST_CASE("an MP3 file with no Xing header plays whole") {
    Samples sound = noise(1);
    sound.append_range(sine({.seconds = 4}));
    for (const bool loud_part_first : {true, false}) {
        Studio studio;
        std::string bytes = contents_of(studio.sound("a.mp3", {sound}, {Codec::mp3}) / "a.mp3");
        // Without its tag the first frame is ordinary silence, and says nothing of the rest's bit rate.
        studio.write("a.mp3", bytes.replace(bytes.find("Xing"), 4, 4, '\0'));
        const Take take = studio.render(standing().at(0, play("a.mp3")), 5.2);
        CHECK(take.warnings == "");
        CHECK(take.between(4.8, 5).rms_db() == Near{loud_part_first ? -15.0 : -20.0, 1.5});
        std::ranges::reverse(sound);
    }
}

}  // namespace
}  // namespace roomtone::test
