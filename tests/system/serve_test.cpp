#include <algorithm>
#include <thread>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "io/net/framing.h"
#include "support/daemon.h"
#include "support/project.h"
#include "support/scape_studio.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

struct City : Studio {
    City() { numbered_city(); }
};

std::size_t open_descriptors(const Process& process) {
    return std::ranges::distance(
        std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", process.pid())));
}

TEST_CASE("with no sound card the daemon says so, and keeps time by itself") {
    if (skip_if(std::filesystem::exists("/dev/snd"), "this machine has a sound card")) {
        return;
    }
    City city;
    Daemon daemon(city.scene(), {},
                  {"ALSA_CONFIG_PATH=" + city.write("alsa.conf", "pcm.default { type hw; card 0 }"),
                   "JACK_NO_START_SERVER=1", "JACK_DEFAULT_SERVER=none"});
    CHECK(contains(daemon.err(), "no sound card was found; nothing is heard until a device answers"));
    // That, where it listens, and how to tune it. None of ALSA's noise.
    REQUIRE(eventually([&] { return std::ranges::count(daemon.err(), '\n') >= 3; }));
    CHECK(std::ranges::count(daemon.err(), '\n') == 3);
    CHECK(daemon.status().layout == "quad");
    CHECK(eventually([&] { return daemon.status().time > 0.3; }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("ctl status shows the audible game and what it is playing") {
    const City city;
    Daemon daemon(city.scene());
    Link game(daemon);
    const std::string port = std::to_string(daemon.port());
    CHECK(eventually([&] {
        game.send_datagram(encode(snapshot({panicking(40)}, {R"("client_name": "my\ngame")"})));
        const std::string text = run_roomtone({"ctl", "--port", port, "status"}).out;
        return contains(text, R"("my\ngame" (id 0), audible)") && contains(text, "crowd.panic.tiers[2]");
    }));
    CHECK(reading_of(run_roomtone({"ctl", "status", "--json", "--port", port}).out).accepted > 0);
    CHECK(daemon.stop() == 0);

    const Outcome nobody = run_roomtone({"ctl", "--port", port, "status"});
    CHECK(nobody.status == 1);
    CHECK(contains(nobody.err, "no daemon answers on port " + port));
}

TEST_CASE("a port in use is named, with the option that changes it") {
    const Studio empty;
    const Daemon first(empty.scene());
    const Outcome second =
        run_roomtone({"serve", empty.scene(), "--device", "null", "--port", std::to_string(first.port())});
    CHECK(second.status == 1);
    CHECK(second.err ==
          fmt::format(
              "roomtone: error: port {} is in use; choose another with --port, or port in the machine file\n",
              first.port()));
}

TEST_CASE("the daemon listens on loopback alone") {
    const Studio empty;
    const Daemon daemon(empty.scene());
    for (const char* const table : {"/proc/net/tcp", "/proc/net/udp"}) {
        CHECK(contains(contents_of(table), fmt::format(": 0100007F:{:04X} 00000000:0000", daemon.port())));
    }
}

TEST_CASE("TCP answers a refused message and stays open, but closes at the first malformed frame") {
    const City city;
    Daemon daemon(city.scene());
    Link game(daemon);
    CHECK(game.ask(snapshot({R"("height": "NaN")"})).error == "height is NaN");
    CHECK(game.ask(snapshot({}, {R"("id": 4)"})).done);
    game.send_bytes(framed("\xFF\xFF\xFF"));
    CHECK(contains(game.receive().value().error, "not a roomtone.v1.ClientMessage"));
    CHECK_FALSE(game.receive());

    Link greedy(daemon);
    greedy.send_bytes("\xFF\xFF\xFF\x7F");
    CHECK(contains(greedy.receive().value().error, "the limit is 4194304"));
    CHECK_FALSE(greedy.receive());

    game.send_datagram("\xFF\xFF\xFF");
    game.send_datagram("");
    CHECK(eventually([&] { return daemon.status().refused == 5; }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a thousand dropped connections leave nothing behind") {
    const City city;
    Daemon daemon(city.scene());
    const std::size_t before = open_descriptors(daemon);
    for (int i = 0; i < 1'000; ++i) {
        Link(daemon).send_bytes(framed(encode(R"({"status": {}})")).substr(0, 1 + i % 3));
    }
    CHECK(daemon.status().state == "waiting");
    CHECK(eventually([&] { return open_descriptors(daemon) <= before; }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("plays load, sound and end while snapshots and status requests pour in") {
    const City city;
    Daemon daemon(city.scene());
    std::jthread game([&](const std::stop_token& stop) {
        Link link(daemon);
        for (int frame = 0; !stop.stop_requested(); ++frame) {
            link.send_datagram(encode(snapshot({listener({0, frame % 40 * 1.0, 0}), panicking(frame % 50)})));
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    });
    REQUIRE(eventually([&] { return daemon.status().state == "playing"; }));
    Link events(daemon);
    for (int horn = 0; horn < 20; ++horn) {
        CHECK(events.ask(R"({"id": 1, "play": {"file": "horn.wav"}})").done);
    }
    CHECK(eventually([&] { return daemon.status().voices > 0; }));
    CHECK(eventually([&] { return daemon.status().voices == 0; }));
    game = {};
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a stream that is cut short while it plays is named, and its sound goes on") {
    Studio studio("bed.cut.file = 'cut.wav'");
    Daemon daemon(studio.sound("cut.wav", {sine({.seconds = 4})}).scene());
    std::filesystem::resize_file(studio / "cut.wav", 1'000);
    Link game(daemon);
    std::optional<double> noticed_at;
    REQUIRE(eventually([&] {
        game.send_message(snapshot());
        const Reading status = daemon.status();
        if (!noticed_at && contains(daemon.err(), R"(cannot stream "cut.wav")")) {
            noticed_at = status.time;
        }
        // Well past all that its ring held.
        return noticed_at && status.time > *noticed_at + 2 && status.gains.at("bed.cut") == 1;
    }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("a daemon with a second scene ends when the pipe that it was given closes") {
    Studio studio("bed.a.file = 'a.wav'");
    studio.tone("a.wav", 200).write("other.toml", "");
    const Outcome outcome =
        run({"sh", "-c",
             R"(until grep -q listening "$3"; do sleep 0.1; done |
                                    "$0" serve "$1" --scene "cave=$2" --device null --port 0 --until-stdin-closes 2> "$3")",
             built("roomtone"), studio.scene(), studio / "other.toml", studio.write("log", "")});
    CHECK(outcome.status == 0);

    const Outcome twins =
        run_roomtone({"serve", studio.scene(), "--scene", studio.scene(), "--device", "null"});
    CHECK(twins.status == 1);
    CHECK(contains(twins.err, R"(two scenes are called "scene")"));
}

TEST_CASE("a game's zones go when the connection that made them does") {
    const Studio studio;
    Daemon daemon(studio.scene());
    const auto is_in = [&](std::string_view zone) {
        Link game(daemon);
        game.send_message(snapshot());
        const Reading status = game.ask(R"({"status": {}})").status;
        return status.state == "playing" && status.zone == zone;
    };
    {
        Link builder(daemon);
        CHECK(builder.ask(zones(R"({"id": "hut", "sphere": {"radius": 4}})", {R"("id": 1)"})).done);
        CHECK(eventually([&] { return is_in("hut"); }));
    }
    CHECK(eventually([&] { return is_in(""); }));
    CHECK(daemon.stop() == 0);
}

TEST_CASE("soundscapes load and play while the game keeps changing them") {
    const ScapeStudio studio(
        "one { playlooping { wave a.wav volume 1 } } two { playlooping { wave b.wav volume 1 } playlooping { "
        "wave c.wav volume 1 } }");
    Daemon daemon(studio.scene());
    Link game(daemon);
    for (const auto& wanted : {std::pair{"one", 1U}, {"two", 2U}, {"", 0U}, {"two", 2U}}) {
        CHECK(eventually([&] {
            game.send_datagram(encode(snapshot({scape(wanted.first)})));
            const Reading status = game.ask(R"({"status": {}})").status;
            return status.soundscape == wanted.first && status.voices == wanted.second;
        }));
    }
    CHECK(daemon.stop() == 0);
}

}  // namespace
}  // namespace roomtone::test
