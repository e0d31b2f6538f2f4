#include <algorithm>
#include <csignal>
#include <fstream>
#include <set>

#include <doctest/doctest.h>

#include "support/process.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

struct Job : Studio {
    Job() : Studio("bed.a.file = 'a.wav'") {
        sound("a.wav", numbered_channels(4));
        write("walk.jsonl", standing({room("wood", {8, 6, 3})}).text);
    }

    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& options) const {
        std::vector<std::string> words{built("roomtone"), "render", scene(), *this / "walk.jsonl", "-o", out};
        words.append_range(options);
        return words;
    }

    std::string out = *this / "out.wav";
};

TEST_CASE(
    "render writes quad float WAV of the exact length, the same bytes each time, and ten statuses a second") {
    const Job job;
    REQUIRE(run(job.command({"--seconds", "1.25", "--status", job / "status.jsonl"})).status == 0);
    const std::string bytes = contents_of(job.out);
    const Recording heard{load_sound(job.out)};
    CHECK(heard.channels.size() == 4);
    CHECK(heard.seconds() == 1.25);
    CHECK(heard.rms_db() > -25);
    CHECK(bytes[34] == 32);    // Bits in a sample.
    CHECK(bytes[40] == 0x33);  // The channel mask: FL FR RL RR.
    CHECK_FALSE(contains(bytes.substr(0, 200), "PEAK"));

    std::vector<Reading> readings;
    std::ifstream lines(job / "status.jsonl");
    for (std::string line; std::getline(lines, line);) {
        readings.push_back(reading_of(line));
    }
    REQUIRE(readings.size() == 13);
    CHECK(readings[9].time == Near{1, 0.01});
    CHECK(readings[9].decay > 0.5);

    REQUIRE(run(job.command({"--seconds", "1.25"})).status == 0);
    CHECK(contents_of(job.out) == bytes);
}

TEST_CASE("a render that fails leaves no half-written file, and spares the one that was there") {
    Job job;
    job.write("out.wav", "last week's render");
    const std::vector<std::string> before = job.names();

    SUBCASE("interrupted") {
        Process render(job.command({"--seconds", "3000", "--status", job / "status.jsonl"}));
        REQUIRE(eventually([&] { return job.names().size() > before.size(); }));
        render.signal(SIGINT);
        CHECK(render.wait() == 1);
    }
    SUBCASE("out of space") {
        std::vector<std::string> command = job.command({"--seconds", "30"});
        command.insert(command.begin(), {"prlimit", "--fsize=100000"});
        const Outcome outcome = run(command);
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.err, "cannot write \"" + job.out));
    }
    SUBCASE("a bad script") {
        job.write("walk.jsonl", "{oops");
        CHECK(run(job.command({})).status == 1);
    }
    CHECK(job.names() == before);
    CHECK(contents_of(job.out) == "last week's render");
}

TEST_CASE("a render of over 4 GB is written as RF64") {
    Job job;
    if (skip_if(!in_ci() || sanitized(), "it writes 4.3 GB, so only CI's release build runs it") ||
        skip_if(std::filesystem::space(job.path()).available < 5'000'000'000, "it needs 5 GB of disk")) {
        return;
    }
    job.write("walk.jsonl", Script{}.at(5'598, snapshot()).text);
    REQUIRE(run(job.command({"--seconds", "5600"})).status == 0);
    CHECK(std::filesystem::file_size(job.out) > 1ULL << 32U);
    std::string header(200, '\0');
    std::ifstream(job.out, std::ios::binary).read(header.data(), std::ssize(header));
    CHECK(header.starts_with("RF64"));
    CHECK_FALSE(contains(header, "PEAK"));

    const Recording end{load_sound(job.out, 5'599)};
    CHECK(end.seconds() == 1);
    CHECK(end.speakers({rear_right}).channel_db(4) == Near{0, 0.01});
}

TEST_CASE("a bad value in a script is reported by its line, and the render goes on") {
    Job job;
    job.write("walk.jsonl", standing().at(0.2, snapshot({R"("height": "NaN")"})).text);
    const Outcome outcome = run(job.command({"--seconds", "1"}));
    CHECK(contains(outcome.err, "walk.jsonl:2: refused a message: height is NaN"));
    CHECK(Recording{load_sound(job.out)}.after(0.5).channel_db(1) == Near{0, 0.01});
}

TEST_CASE("a render that is silent from end to end says so") {
    Job job;
    CHECK(run(job.command({"--seconds", "1"})).err == "");
    job.write("walk.jsonl", standing({R"("paused": true)"}).text);
    const Outcome outcome = run(job.command({"--seconds", "1"}));
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "the whole render is silent"));
}

TEST_CASE("the exit status is 0 when done, 1 for bad input and 2 for bad usage") {
    Job job;
    CHECK(run_roomtone({"check", job.scene()}).status == 0);
    CHECK(run_roomtone({"--help"}).status == 0);
    CHECK(run_roomtone({}).status == 2);
    CHECK(contains(run_roomtone({}).err, "Make a first scene"));
    CHECK(contains(run_roomtone({"bank"}).err, "Interleave stems"));
    CHECK(run(job.command({"--seconds", "nan"})).status == 2);
    CHECK(run(job.command({"--layout", "octagon"})).status == 2);

    job.out = job / "out.FLAC";
    CHECK(contains(run(job.command({})).err, "writes only WAV"));

    job.set_scene("[bed.a]\nfile = 'gone.wav'");
    CHECK(run_roomtone({"serve", job.scene(), "--device", "null", "--port", "0"}).status == 1);
    const Outcome checked = run_roomtone({"check", job.scene(), "--json"});
    CHECK(checked.status == 1);
    CHECK(contains(checked.out, R"("line":2)"));
    CHECK(contains(checked.out, R"("beds":1)"));
}

TEST_CASE("render does not write over a file that it uses") {
    Job job;
    job.tone("a.wav", 200).set_scene("bed.a.file = 'a.wav'");
    for (const char* const name : {"walk.jsonl", "scene.toml", "./a.wav"}) {
        const std::string before = contents_of(job / name);
        CHECK(contains(run(job.command({"--status", job / name})).err, "the render uses that file already"));
        CHECK(contents_of(job / name) == before);
    }
    CHECK(run(job.command({"--status", job.out})).status == 1);
}

}  // namespace
}  // namespace roomtone::test
