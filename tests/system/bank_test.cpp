#include <algorithm>
#include <csignal>
#include <sstream>

#include <doctest/doctest.h>

#include "support/near.h"
#include "support/process.h"
#include "support/project.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

struct Shelf : Folder {
    std::string add(std::string_view name, const Channels& channels, const Saving& saving = {}) {
        save_sound(*this / name, channels, saving);
        return *this / name;
    }

    std::string add(std::string_view name, const Sine& wave, Codec codec = Codec::pcm16) {
        Saving saving;
        saving.codec = codec;
        saving.rate = wave.rate;
        return add(name, Channels{sine(wave)}, saving);
    }

    [[nodiscard]] Outcome pack(std::vector<std::string> words) const {
        words.insert(words.begin(), {"bank", "pack", "-o", packed});
        return run_roomtone(words);
    }

    /// One channel of the pack, played twice with no help at the join.
    [[nodiscard]] Recording two_laps(std::size_t channel) const {
        const Samples lap = load_sound(packed).at(channel);
        Samples laps = lap;
        laps.append_range(lap);
        return {{laps}};
    }

    std::string packed = *this / "packed.wav";
};

struct Row {
    int channels = 0;
    int rate = 0;
    double seconds = 0;
    double lufs = 0;
    double true_peak = 0;
    std::string seam;
    double jump = 0;
};

Row info_of(const std::string& sound) {
    const Outcome outcome = run_roomtone({"bank", "info", sound});
    REQUIRE(outcome.status == 0);
    Row row;
    std::string jump;
    std::istringstream(outcome.out.substr(outcome.out.find('\n'))) >> row.channels >> row.rate >>
        row.seconds >> row.lufs >> row.true_peak >> row.seam >> jump;
    row.jump = std::stod(jump);  // A stream does not read "-inf".
    return row;
}

TEST_CASE("bank pack keeps each stem's pitch and level, in order, for as long as the longest") {
    Shelf shelf;
    const Outcome outcome =
        shelf.pack({shelf.add("a.flac", Sine{.hz = 440, .seconds = 0.5, .rate = 44'100}, Codec::flac),
                    shelf.add("b.wav", numbered_channels(2)),
                    shelf.add("c.ogg", Sine{.hz = 300, .seconds = 2.5, .rate = 22'050}, Codec::vorbis)});
    REQUIRE(outcome.status == 0);
    CHECK(outcome.err.empty());
    const Channels packed = load_sound(shelf.packed);
    REQUIRE(packed.size() == 4);
    CHECK(Recording{packed}.seconds() == 2.5);
    CHECK(Recording{{packed[0]}}.gain_db(440) == Near{0, 0.2});
    CHECK(Recording{{packed[1]}}.channel_db(1) == Near{0, 0.2});
    CHECK(Recording{{packed[2]}}.channel_db(2) == Near{0, 0.2});
    CHECK(Recording{{packed[3]}}.gain_db(300) == Near{0, 0.5});
    CHECK(shelf.names().size() == 4);
}

TEST_CASE("a pack loops with no click and no dip, wherever in a cycle it is cut") {
    for (const double seconds : {0.5, 0.50125, 0.5025, 0.504}) {
        Shelf shelf;
        std::vector<std::string> words{"--seconds", std::to_string(seconds)};
        for (const int rate : {8'000, 44'100, 48'000, 96'000}) {
            for (int eighths = 0; eighths < 8; ++eighths) {
                const Sine wave{
                    .seconds = eighths % 2 == 0 ? 0.4 : 0.3525, .phase = eighths / 8.0, .rate = rate};
                words.push_back(shelf.add(std::to_string(words.size()) + ".wav", wave));
            }
        }
        REQUIRE(shelf.pack(words).status == 0);
        for (std::size_t channel = 0; channel < 32; ++channel) {
            INFO("channel ", channel, " of ", seconds, " s");
            const Recording laps = shelf.two_laps(channel);
            CHECK(laps.click_db(0.05) < click_limit_db);
            double quietest = 0;
            for (int step = -8; step < 8; ++step) {
                const double start = seconds + step * 0.005;
                quietest = std::min(quietest, laps.between(start, start + 0.01).rms_db());
            }
            CHECK(quietest == Near{-15.05, 1});
        }
    }
}

TEST_CASE("bank pack leaves a seamless 48 kHz loop as it is, without its intro") {
    Shelf shelf;
    const Samples loop = sine();
    Samples with_intro = sine({.seconds = 0.25, .peak = 0.1});
    Saving saving;
    saving.loop = {with_intro.size(), with_intro.size() + loop.size()};
    with_intro.append_range(loop);
    REQUIRE(shelf.pack({shelf.add("a.wav", Channels{with_intro}, saving)}).status == 0);
    CHECK((load_sound(shelf.packed) == Channels{loop}));
}

TEST_CASE("the lines that bank pack prints are a scene, whatever the stems are called") {
    Shelf shelf;
    shelf.packed = shelf / "the \"pack\".wav";
    const Outcome outcome = shelf.pack({shelf.add("Rain v1.2.wav", numbered_channels(2)),
                                        shelf.add("rain]\nv1-2.wav", Sine{}), shelf.add("雨.wav", Sine{})});
    CHECK(contains(outcome.out, "[bed.rain_v1_2]\nfile = \"the \\\"pack\\\".wav\"\nchannels = [1, 2]\n"));
    CHECK(contains(outcome.out, "[bed.rain_v1_2_2]"));
    CHECK(contains(outcome.out, "channels = [4]"));
    CHECK(contains(run_roomtone({"check", shelf.write("scene.toml", outcome.out)}).out, "beds 3"));
}

TEST_CASE("bank pack names every bad stem, and never writes over a stem") {
    Shelf shelf;
    const std::string good = shelf.add("good.wav", Sine{});
    const std::string bytes = contents_of(good);
    const Outcome bad =
        shelf.pack({shelf.write("cut.wav", bytes.substr(0, 9'000)), good, shelf / "lost.wav"});
    CHECK(bad.status == 1);
    CHECK(bad.out.empty());
    CHECK(contains(bad.err, "cut.wav\": it is truncated"));
    CHECK(contains(bad.err, "lost.wav\": there is no such file"));
    CHECK(shelf.pack({good, "--seconds", "0.01"}).status == 2);
    CHECK(shelf.names().size() == 2);

    fs::create_symlink(good, shelf.packed);
    CHECK(contains(shelf.pack({good, "--seconds", "2"}).err, "it is one of the stems"));
    CHECK((contents_of(good) == bytes));
}

TEST_CASE("an interrupted bank pack leaves the old file, and nothing else") {
    Shelf shelf;
    const std::string stem = shelf.add("a.wav", Sine{.rate = 44'100});
    shelf.write("packed.wav", "old");
    Process packing({built("roomtone"), "bank", "pack", stem, "-o", shelf.packed, "--seconds", "2000"});
    REQUIRE(eventually([&] { return shelf.names().size() > 2; }));
    packing.signal(SIGINT);
    CHECK(packing.wait() == 1);
    CHECK(shelf.names().size() == 2);
    CHECK((contents_of(shelf.packed) == "old"));
}

TEST_CASE("bank info measures loudness over all channels, and the peak between samples") {
    Shelf shelf;
    // By BS.1770 a full-scale sine near 1 kHz in one channel is -3.01 LUFS.
    const Row one =
        info_of(shelf.add("one.wav", Sine{.hz = 1'000, .seconds = 2, .peak = 0.1, .rate = 44'100}));
    CHECK(one.channels == 1);
    CHECK(one.rate == 44'100);
    CHECK(one.seconds == 2);
    CHECK(one.lufs == Near{-23, 0.11});
    CHECK(info_of(shelf.add("ten.wav", Channels(10, sine({.hz = 1'000, .peak = 0.1})))).lufs ==
          Near{-13, 0.11});
    CHECK(info_of(shelf.add("short.wav", Sine{.hz = 1'000, .seconds = 0.2, .peak = 0.1})).lufs ==
          Near{-26, 0.11});
    // Every sample of this is 3 dB under its peak.
    CHECK(info_of(shelf.add("high.wav", Sine{.hz = 12'000, .peak = 0.5, .phase = 0.125})).true_peak ==
          Near{-6, 0.3});
}

TEST_CASE("bank info tells a seam that matches from one that jumps, and packing cures it") {
    Shelf shelf;
    const Row whole = info_of(shelf.add("whole.wav", Sine{}));
    CHECK(whole.seam == "matches");
    CHECK(whole.jump < -80);

    const std::string cut = shelf.add("cut.wav", Sine{.seconds = 1.00125});
    CHECK(info_of(cut).seam == "repaired");
    CHECK(info_of(cut).jump == Near{-12, 0.2});
    REQUIRE(shelf.pack({cut}).status == 0);
    const Row cured = info_of(shelf.packed);
    CHECK(cured.seam == "matches");
    CHECK(cured.jump < -80);
    CHECK(cured.true_peak == Near{-12, 0.5});
}

TEST_CASE("bank info passes over side files, names a damaged sound, and goes on") {
    Shelf shelf;
    for (const char* name :
         {".DS_Store", "._b.wav", "b.wav.meta", "b.wav.asd", "b.wav.reapeaks", "notes.txt"}) {
        shelf.write(name, "not audio");
    }
    CHECK(contains(run_roomtone({"bank", "info", shelf.path()}).err, "no sounds"));

    fs::create_directory(shelf / "deep");
    fs::create_directory_symlink(shelf.path(), shelf / "deep/circle");
    shelf.add("deep/\033[2J\n.WAV", Sine{});
    shelf.add("b.wav", Sine{});
    shelf.write("a.wav", "not audio");
    const Outcome outcome = run_roomtone({"bank", "info", shelf.path()});
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.err, "a.wav\": it is not audio"));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK(std::ranges::count(outcome.out, '\n') == 3);
    CHECK(contains(outcome.out, R"(deep/\x1b[2J\n.WAV)"));
}

TEST_CASE("walla records a crowd with the gap, pitch, volume, filter and reverb that it is given") {
    Shelf shelf;
    shelf.add("voices/a.wav", Channels{noise(0.5, 1)});
    shelf.add("voices/b.wav", Channels{noise(0.5, 2)});
    shelf.add("tones/a.wav", Sine{.hz = 400});
    const auto walla = [&](const char* folder, const std::vector<std::string>& options) {
        std::vector<std::string> words{"bank",      "walla", shelf / folder, "-o", shelf / "out.wav",
                                       "--seconds", "4",     "--volume",     "-6", "-6"};
        words.append_range(options);
        const Outcome outcome = run_roomtone(words);
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        return Recording{load_sound(shelf / "out.wav")};
    };
    const Recording sparse = walla("voices", {"--gap", "0.1", "0.15"});
    CHECK(sparse.channels.size() == 2);
    CHECK(sparse.seconds() == 4);
    CHECK(sparse.rms_db() == Near{-20, 1.5});
    CHECK(sparse.between(0, 0.1).rms_db() == Near{sparse.rms_db(), 2});
    CHECK(walla("voices", {"--gap", "0.02", "0.04", "--channels", "4"}).rms_db() - sparse.rms_db() ==
          Near{6.2, 0.5});
    CHECK(walla("voices", {"--gap", "0.1", "0.15", "--lowpass", "500"}).rms_db() < sparse.rms_db() - 12);
    CHECK(walla("voices", {"--gap", "0.1", "0.15", "--reverb", "1", "--reverb-db", "0"}).rms_db() >
          sparse.rms_db() + 1);
    const Recording high = walla("tones", {"--gap", "1", "1", "--pitch", "2", "2"});
    CHECK(high.above(600).rms_db() - high.below(600).rms_db() > 15);
    const auto tone_db = [&](std::vector<std::string> options) {
        options.insert(options.end(), {"--gap", "1", "1", "--pitch", "1", "1"});
        return walla("tones", options).rms_db();
    };
    const double flat = tone_db({});
    REQUIRE(flat > -40);
    CHECK(tone_db({"--highpass", "400"}) == Near{flat - 3, 0.1});
    CHECK(tone_db({"--bell", "400", "-9", "--bell", "8000", "6"}) == Near{flat - 9, 0.1});
    CHECK(contains(run_roomtone({"bank", "walla", shelf / "gone", "-o", shelf / "out.wav"}).err,
                   "there is no such file"));
}

}  // namespace
}  // namespace roomtone::test
