#include <csignal>
#include <cstring>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/daemon.h"
#include "support/jack_server.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

/// A tone from the rear left, in a folder with a machine file.
struct Room : Studio {
    explicit Room(std::string_view settings = "")
        : Studio("emitter.a = { file = 'a.wav', position = [-3, -3, 0], falloff = [10, 99] }"),
          machine(write("room.toml", fmt::format("scene = 'scene.toml'\n{}", settings))) {
        tone("a.wav", 1'000).write("stand.jsonl", standing().text);
    }

    [[nodiscard]] Outcome play(const std::string& script, const std::vector<std::string>& options) const {
        std::vector<std::string> words{"render", scene(), *this / script, "-o", out, "--seconds", "1.5"};
        words.append_range(options);
        return run_roomtone(words);
    }

    /// Of each channel, in a render.
    [[nodiscard]] std::vector<double> levels(const std::vector<std::string>& options) const {
        REQUIRE(play("stand.jsonl", options).status == 0);
        std::vector<double> all;
        for (const Samples& channel : load_sound(out)) {
            all.push_back(Recording{{channel}}.after(1).gain_db(1'000));
        }
        return all;
    }

    [[nodiscard]] std::uint32_t mask() const {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &contents_of(out).at(40), sizeof bits);
        return bits;
    }

    std::string machine;
    std::string out = *this / "out.wav";
};

TEST_CASE("each layout's WAV file has its mask, and a rear left sound in that channel alone") {
    const Room room("layout = 'quad'\n[subwoofer]\ncrossover_hz = 40");
    for (const auto& [option, value, mask, channel] :
         {std::tuple<std::string, std::string, unsigned, std::size_t>{"--layout", "mono", 0x4, 0},
          {"--layout", "stereo", 0x3, 0},
          {"--layout", "quad", 0x33, 2},
          {"--layout", "5.1", 0x3F, 4},
          {"--layout", "7.1", 0x63F, 4},
          {"--machine", room.machine, 0x3B, 3}}) {
        CAPTURE(value);
        std::vector<double> levels = room.levels({option, value});
        CHECK(room.mask() == mask);
        CHECK(std::exchange(levels.at(channel), silence_db) == Near{0, 0.1});
        CHECK(std::ranges::max(levels) < -90);
    }
    const std::vector<double> ears = room.levels({"--layout", "binaural"});
    CHECK(room.mask() == 0x3);
    CHECK(ears.at(0) == Near{0, 3});
    CHECK(ears.at(0) - ears.at(1) > 5);
}

TEST_CASE("a machine file with only defaults changes no byte of a render") {
    const Room room;
    REQUIRE(room.levels({}).at(rear_left) > -1);
    const std::string plain = contents_of(room.out);
    REQUIRE(room.play("stand.jsonl", {"--machine", in_project("config/machine.toml")}).status == 0);
    CHECK(contents_of(room.out) == plain);
}

TEST_CASE("a render follows the machine's angles, trims and volume, unless --layout names other speakers") {
    const Room room(
        "layout = 'quad'\nvolume_db = -6\nspeaker.rear_left = { angle = -180, trim_db = -3 }\n"
        "speaker.front_left.angle = -90");
    const std::vector<double> levels = room.levels({"--machine", room.machine});
    CHECK(levels.at(front_left) == Near{-9, 0.1});
    CHECK(levels.at(rear_left) == Near{-12, 0.1});
    CHECK(room.levels({"--machine", room.machine, "--layout", "quad"}) == levels);
    CHECK(room.levels({"--machine", room.machine, "--layout", "5.1"}).at(4) == Near{-6, 0.1});
    CHECK(contains(room.play("stand.jsonl", {"--machine", room.machine, "--layout", "5.1"}).err, "left out"));
}

TEST_CASE("check knows a machine file, and goes on to its scene and its head") {
    Room room("layout = '5.1'\nspeaker.rear_left = { angle = -110, delay = 0.002 }");
    const Outcome good = run_roomtone({"check", room.machine});
    CHECK(good.status == 0);
    CHECK(contains(good.out, "room.toml is ready to use: 5.1 on the default device"));
    CHECK(contains(good.out, "-110°   +0.0 dB   2.0 ms"));
    CHECK(contains(good.out, "scene.toml is ready to play: emitters 1"));
    CHECK(run_roomtone({"check", "--machine", room.machine}).out == good.out);
    CHECK(contains(run_roomtone({"serve", room.machine}).err, "give it with --machine"));

    room.set_scene("bed.a.file = 'absent.wav'");
    CHECK(run_roomtone({"check", room.machine, "--json"}).status == 1);
    room.write("room.toml", "scene = 'gone.toml'\nlayout = 'binaural'\nsofa = 'a.wav'");
    const Outcome bad = run_roomtone({"check", room.machine});
    CHECK(bad.status == 1);
    CHECK(contains(bad.err, "room.toml:1:9: error: cannot read the scene"));
    CHECK(contains(bad.err, "room.toml:3:8: error: cannot use"));
    CHECK(run_roomtone({"serve", "--machine", room.machine}).err == bad.err);
    CHECK(run_roomtone({"serve"}).status == 2);
}

TEST_CASE("a machine file alone starts a daemon, and ctl finds its port there") {
    Room room("device = 'null'\nlayout = '7.1'\nport = 1\nremote = true");
    CHECK(contains(run_roomtone({"check", room.machine}).out, "port 1, open to other hosts"));
    // In place of a scene. Daemon adds --port 0, and needs loopback in the log.
    Daemon daemon("--machine=" + room.machine, {"--remote=false"});
    CHECK(daemon.port() != 1);
    CHECK(daemon.status().layout == "7.1");
    room.write("room.toml", fmt::format("port = {}", daemon.port()));
    CHECK(contains(run_roomtone({"ctl", "--machine", room.machine, "status"}).out, "7.1"));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a recording replays on the speakers or the head that it had, with no machine file") {
    for (const char* const settings :
         {"layout = 'binaural'", "layout = '5.1'\nspeaker.rear_left.angle = -100"}) {
        const Room room(settings);
        Daemon daemon(room.scene(),
                      {"--machine", room.machine, "--device", "null", "--record", room / "run.rec"});
        Link game(daemon);
        REQUIRE(eventually([&] {
            game.send_message(snapshot());
            return daemon.status().voices > 0;
        }));
        REQUIRE(daemon.stop() == 0);

        const auto replay = [&](std::vector<std::string> words) {
            words.insert(words.begin(), {"render", room.scene(), room / "run.rec", "-o", room.out});
            return run_roomtone(words).err;
        };
        CHECK(contains(replay({"--machine", room.machine}), "sample for sample"));
        const Recording with_machine{load_sound(room.out)};
        REQUIRE(with_machine.peak_db() > -60);
        CHECK(contains(replay({}), "sample for sample"));
        CHECK(Recording{load_sound(room.out)} == with_machine);
        CHECK(contains(replay({"--layout", "5.1"}), "on other speakers"));
    }
}

TEST_CASE("speakers names each in turn, and stops when it is interrupted") {
    const Outcome all =
        run_roomtone({"speakers", "--device", "null", "--layout", "quad", "--seconds", "0.1"});
    CHECK(all.status == 0);
    CHECK(all.out == "Playing quad on null\nfront_left\nfront_right\nrear_right\nrear_left\n");
    CHECK(contains(run_roomtone({"speakers", "--device", "null", "rear_lef"}).err,
                   R"(did you mean "rear_left"?)"));

    Process endless({built("roomtone"), "speakers", "--device", "null", "--seconds", "9999"});
    REQUIRE(eventually([&] { return contains(endless.out(), "front_left"); }));
    endless.signal(SIGINT);
    CHECK(endless.wait() == 0);
    CHECK_FALSE(contains(endless.out(), "front_right"));
}

TEST_CASE("through JACK, serve and speakers both play on the machine's channels at its levels") {
    if (skip_without(is_installed("jackd"), "the jackd2 package")) {
        return;
    }
    const Room room(R"(
        device = "JACK"
        layout = "stereo"
        volume_db = -6
        speaker = { front_left = { channel = 4, trim_db = -4 }, front_right.channel = 1 })");
    const JackServer jack;
    const auto is_on_fourth_alone = [&](double level_db) {
        const Recording heard = jack.capture(1);
        return heard.speakers({rear_right}).rms_db() == Near{level_db, 0.5} &&
               heard.speakers({front_left, front_right, rear_left}).rms_db() < -90;
    };
    SUBCASE("serve") {
        const Daemon daemon(room.scene(), {"--machine", room.machine}, jack.environment());
        Link game(daemon);
        CHECK(eventually([&] {
            game.send_message(snapshot());
            return is_on_fourth_alone(Recording{{sine()}}.rms_db() - 10);
        }));
    }
    SUBCASE("speakers") {
        const Process speakers(
            {built("roomtone"), "speakers", "front_left", "--machine", room.machine, "--seconds", "999"},
            jack.environment());
        REQUIRE(eventually([&] { return contains(speakers.out(), "front_left, on channel 4"); }));
        CHECK(eventually([&] { return is_on_fourth_alone(-40); }));
    }
}

TEST_CASE("a room starts from its last good scene while the file is broken, and takes up the mended one") {
    Room room;
    const auto start = [&] {
        return Daemon("--machine=" + room.machine, {"--device", "null"},
                      {"XDG_RUNTIME_DIR=" + room / "run", "XDG_STATE_HOME=" + room / "state"});
    };
    const std::string good = "alone.listener = [0, 0, 0]\nbed.later.file = 'a.wav'\n";
    {
        Daemon daemon = start();
        room.set_scene(good);
        REQUIRE(eventually([&] { return daemon.status().gains.contains("bed.later"); }));
        room.set_scene(good + "oops");
        REQUIRE(daemon.stop() == 0);
    }
    const Daemon daemon = start();
    CHECK(contains(daemon.err(), "the last version that did is playing"));
    CHECK(eventually([&] { return daemon.status().stems == 1; }));
    CHECK(eventually([&] { return contains(daemon.status().load_error, "scene.toml:3"); }));
    room.set_scene(good + "bed.mended.file = 'a.wav'");
    CHECK(eventually([&] { return daemon.status().gains.contains("bed.mended"); }));
}

}  // namespace
}  // namespace roomtone::test
