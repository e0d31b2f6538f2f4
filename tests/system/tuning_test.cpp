#include <csignal>
#include <thread>

#include <doctest/doctest.h>

#include "support/daemon.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

const std::string written = "[bed.a]\nfile = 'a.wav'\ngain_db = 0 # loud\n";

/// A designer's machine, with runtime and state folders of its own.
struct Laptop : Studio {
    Laptop() : Studio(written) { sound("a.wav", {noise(2)}); }

    [[nodiscard]] std::vector<std::string> environment() const {
        return {"XDG_RUNTIME_DIR=" + (*this / "run"), "XDG_STATE_HOME=" + (*this / "state")};
    }
    [[nodiscard]] std::unique_ptr<Daemon> serve(std::vector<std::string> options = {}) const {
        options.insert(options.end(), {"--device", "null"});
        return std::make_unique<Daemon>(scene(), options, environment());
    }
    [[nodiscard]] Outcome ctl(const Daemon& daemon, std::vector<std::string> words) const {
        words.insert(words.begin(), {built("roomtone"), "ctl", "--port", std::to_string(daemon.port())});
        return run(words, environment());
    }
    [[nodiscard]] std::string token() const {
        return contents_of(*this / "run/roomtone/token").substr(0, 48);
    }
};

bool comes_to(const Daemon& daemon, double gain) {
    Link game(daemon);
    return eventually([&] {
        game.send_message(snapshot());
        return std::abs(daemon.status().gains.at("bed.a") - gain) < 0.001;
    });
}

TEST_CASE("ctl says whom to run it as, with no token and with another daemon's") {
    const Laptop service;
    const Laptop visitor;
    const auto daemon = service.serve();
    CHECK(contains(visitor.ctl(*daemon, {"undo"}).err, "sudo -u roomtone"));
    REQUIRE(visitor.serve()->stop() == 0);
    CHECK(contains(visitor.ctl(*daemon, {"undo"}).err, "not that daemon's; run this as the daemon's user"));
}

TEST_CASE("ctl tunes a daemon, whose tweaks outlast kill -9, and whose token stays out of its log") {
    Laptop laptop;
    auto daemon = laptop.serve();
    CHECK(laptop.ctl(*daemon, {"set", "bed.a.gain_db", "-20"}).out == "bed.a.gain_db is now -20\n");
    CHECK(comes_to(*daemon, 0.1));
    CHECK(contains(laptop.ctl(*daemon, {"explain", "a"}).out, "-20.0 dB  gain_db"));
    CHECK(contains(laptop.ctl(*daemon, {"list", "bed."}).out, "bed.a.gain_db = -20  # unsaved\n"));
    CHECK(laptop.ctl(*daemon, {"mute", "a"}).out == "holding: mute bed.a\n");
    CHECK(laptop.ctl(*daemon, {"pin", "height", "-2"}).out == "holding: mute bed.a, pin height -2\n");
    CHECK(laptop.ctl(*daemon, {"mute", "a", "off"}).out == "holding: pin height -2\n");
    CHECK(laptop.ctl(*daemon, {"set", "bed.a.gain", "1"}).status == 1);
    CHECK(laptop.ctl(*daemon, {"pin", "height", "tall"}).status == 2);

    CHECK(contains(laptop.ctl(*daemon, {"panel"}).out, "/#token=" + laptop.token()));
    CHECK(fs::status(laptop / "run/roomtone/token").permissions() == fs::perms{0600});
    CHECK(contains(Link(*daemon).ask(R"({"id": 1, "undo": {}})").error, "needs the tuning token"));
    CHECK_FALSE(contains(daemon->out() + daemon->err(), laptop.token()));

    daemon = nullptr;
    daemon = laptop.serve();
    CHECK(laptop.ctl(*daemon, {"get", "bed.a.gain_db"}).out == "-20\n");
    CHECK(laptop.ctl(*daemon, {"save"}).status == 0);
    CHECK(contents_of(laptop.scene()) == "[bed.a]\nfile = 'a.wav'\ngain_db = -20 # loud\n");
    laptop.set_scene(written);
    CHECK(comes_to(*daemon, 1));
    CHECK(daemon->stop() == 0);
}

TEST_CASE("kill -9 during a save leaves the old file or the new") {
    Laptop laptop;
    const std::string padding = '#' + std::string(500'000, '.') + '\n';
    for (int round = 0; round < 12; ++round) {
        const std::string before = written + padding;
        laptop.set_scene(before);
        const auto daemon = laptop.serve();
        REQUIRE(laptop.ctl(*daemon, {"set", "bed.a.gain_db", "1"}).status == 0);
        Link tool(*daemon);
        tool.send_message(R"({"save": {}, )" + naming("token", laptop.token()) + '}');
        std::this_thread::sleep_for(std::chrono::microseconds(150 * round * round));
        daemon->signal(SIGKILL);
        daemon->wait();
        std::string after = contents_of(laptop.scene());
        REQUIRE(after.size() == before.size());
        after[before.find('0')] = '0';
        CHECK((after == before));
    }
}

TEST_CASE("a live run, with a reload and a freeze in it, renders to the samples that were captured") {
    Laptop laptop;
    const auto daemon = laptop.serve({"--record", laptop / "whole.rec"});
    Link tool(*daemon);
    tool.send_message(R"({"subscribe": {"capture": true}, )" + naming("token", laptop.token()) + '}');
    Link game(*daemon);
    std::vector<Answer> captured;
    const auto play_on = [&] {
        for (int piece = 0; piece < 25; ++piece) {
            game.send_datagram(encode(snapshot({listener({0, 0, piece * 1.0}), room("stone", {8, 6, 3})})));
            captured.push_back(tool.receive().value());
        }
    };
    play_on();
    laptop.set_scene(written + "lowpass_hz = { height = [[0, 9000], [25, 500]] }\nbroken = 1");
    play_on();
    laptop.set_scene(
        written +
        "lowpass_hz = { height = [[0, 9000], [25, 500]] }\n[scatter.s]\nclips = 'a.wav'\nevery = 0.2");
    CHECK(eventually([&] { return daemon->status().calls.contains("scatter.s"); }));
    daemon->signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    daemon->signal(SIGCONT);
    REQUIRE(laptop.ctl(*daemon, {"set", "bed.a.pitch", "1.2"}).status == 0);
    for (const double until = daemon->status().time + 0.5;
         static_cast<double>(captured.back().first_frame) < until * sample_rate;) {
        play_on();
    }
    CHECK(eventually([&] {
        return daemon->status().time * sample_rate >
               static_cast<double>(captured.back().first_frame + captured.back().samples.size()) + 9'600;
    }));
    REQUIRE(laptop.ctl(*daemon, {"record", laptop / "last.rec"}).status == 0);
    CHECK(laptop.ctl(*daemon, {"record", laptop.scene()}).status == 1);
    REQUIRE(daemon->stop() == 0);

    for (const char* const recording : {"whole.rec", "last.rec"}) {
        CAPTURE(recording);
        REQUIRE(
            run_roomtone({"render", laptop.scene(), laptop / recording, "-o", laptop / "out.wav"}).status ==
            0);
        const Recording rendered{load_sound(laptop / "out.wav")};
        REQUIRE(rendered.rms_db() > -35);
        std::size_t same = 0;
        std::size_t all = 0;
        for (const Answer& piece : captured) {
            for (std::size_t i = 0; i < piece.samples.size(); ++i, ++all) {
                same += piece.samples[i] == rendered.channels[i % 4].at(piece.first_frame + i / 4) ? 1 : 0;
            }
        }
        CHECK(all > 4 * 48'000);
        CHECK(same == all);
    }
}

}  // namespace
}  // namespace roomtone::test
