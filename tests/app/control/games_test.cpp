#include <numbers>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/base/limits.h"
#include "support/live_rig.h"

namespace roomtone::test {
namespace {

const std::string street = listener({0, 120, 0});
const std::string park = listener({-40, 170, 0});

std::string from(int client, int sequence, const std::string& place) {
    return snapshot({place}, {fmt::format(R"("client_id": {0}, "client_name": "game {0}", "sequence": {1})",
                                          client, sequence)});
}

struct City : Studio {
    City() { numbered_city(); }
};

double streets_db(const LiveRig& rig) {
    return rig.heard.after(rig.heard.seconds() - 0.1).channel_db(1);
}

double park_db(const LiveRig& rig) {
    return rig.heard.after(rig.heard.seconds() - 0.1).channel_db(5);
}

TEST_CASE("a game that falls silent is held for 2 s, and then faded out") {
    const City studio;
    LiveRig rig(studio);
    rig.send_udp(snapshot());
    rig.run(3.5, [&] { rig.send_tcp(R"({"status": {}})"); });
    CHECK(rig.heard.between(1.8, 2).channel_db(1) == Near{0, 0.01});
    CHECK(rig.heard.between(2.4, 2.6).channel_db(1) == Near{-6, 0.5});
    CHECK(rig.heard.after(3.05).peak_db() == silence_db);
    CHECK(rig.status().state == "waiting");
    CHECK(rig.status().games.empty());
}

TEST_CASE("a hitch of 1.5 s changes no sample") {
    const City city;
    LiveRig steady(city);
    LiveRig hitching(city);
    steady.run_sending(3, snapshot());
    hitching.run(3, [&] {
        if (std::abs(hitching.heard.seconds() - 1.25) > 0.75) {
            hitching.send_udp(snapshot());
        }
    });
    REQUIRE(steady.heard.rms_db() > -30);
    CHECK(hitching.heard == steady.heard);
}

TEST_CASE("a game that times out, or comes back while it is fading, does not click") {
    Studio studio("bed.a.file = 'a.wav'");
    CHECK(worst_click_db([&](Sine wave) {
              LiveRig rig(studio.sound("a.wav", {sine(wave)}));
              for (const double silence : {2.5, 3.2, 0.2}) {
                  rig.send_udp(snapshot({room("wood", {8, 6, 3})}));
                  rig.run(silence);
              }
              return rig.heard;
          }) < click_limit_db);
}

TEST_CASE("a restarted game is accepted at once") {
    for (const int client : {0, 7}) {
        const City studio;
        LiveRig rig(studio);
        rig.send_udp(from(client, 5'000, street));
        rig.run(0.5);
        rig.send_udp(from(client * 2, 0, park), 2);
        rig.run(0.2);
        CHECK(park_db(rig) == Near{0, 0.01});
        CHECK(streets_db(rig) < -100);
    }
}

TEST_CASE("late and duplicate datagrams are ignored, and counted") {
    const City studio;
    LiveRig rig(studio);
    rig.send_udp(from(1, 8, park));
    rig.send_tcp(from(1, 10, street));
    rig.send_udp(from(1, 9, park));
    rig.send_udp(from(1, 10, park));
    rig.run(1.5);
    CHECK(streets_db(rig) == Near{0, 0.01});
    CHECK(rig.status().stale == 2);
    CHECK(rig.status().accepted == 2);
}

TEST_CASE("of two games the newer is audible, status says so, and the older takes over when it goes") {
    const City studio;
    LiveRig rig(studio);
    int sequence = 0;
    const auto older = [&] { rig.send_udp(from(1, ++sequence, street)); };
    rig.run(0.3, older);
    rig.run(0.5, [&] {
        rig.send_udp(from(2, ++sequence, park), 2);
        older();
    });
    CHECK(rig.heard.after(0.4).channel_db(5) == Near{0, 0.01});
    CHECK(rig.heard.between(0.4, 0.8).channel_db(1) < -100);
    CHECK(rig.status().games == std::vector<std::string>{"game 1", "game 2"});
    CHECK(rig.status().audible_game == "game 2");

    rig.send_tcp(R"({"client_id": 1, "play": {"file": "horn.wav"}})");
    CHECK(contains(rig.answers.at(0).error, "a newer game is the audible one"));

    rig.run(2.3, older);
    CHECK(streets_db(rig) == Near{0, 0.01});
    CHECK(rig.status().audible_game == "game 1");
}

TEST_CASE("while a game sends only bad snapshots, its last good one holds and the log stays short") {
    const City studio;
    LiveRig rig(studio);
    rig.send_udp(snapshot({park}));
    rig.run_sending(4, snapshot({R"("listener": {"position": {"y": "NaN"}})"}));
    CHECK(park_db(rig) == Near{0, 0.01});
    CHECK(rig.status().refused == Near{240, 1});
    CHECK(rig.status().last_refusal == "listener.position.y is NaN");
    CHECK(rig.warnings.size() == 1);
}

TEST_CASE("only a snapshot counts over UDP") {
    const City studio;
    LiveRig rig(studio);
    rig.send_udp(snapshot());
    rig.send_udp(play("horn.wav"));
    rig.run(0.2);
    CHECK(rig.status().voices == 0);
    CHECK(contains(rig.status().last_refusal, "over TCP"));
}

TEST_CASE("play reaches only whole sound files inside the sound folder") {
    Studio studio("world.sounds = 'sounds'");
    studio.sound("outside.wav", {sine()})
        .sound("sounds/honks/inside.wav", {sine()})
        .write("sounds/notes.wav", "not audio");
    std::filesystem::create_symlink("../outside.wav", studio / "sounds/link.wav");
    LiveRig rig(studio);
    rig.send_udp(snapshot());
    for (const auto& [file, reason] :
         {std::pair<std::string, std::string>{"../outside.wav", "outside the scene's sound folder"},
          {studio / "outside.wav", "outside the scene's sound folder"},
          {"link.wav", "outside the scene's sound folder"},
          {"honks", "it is a folder"},
          {"notes.wav", "it is not audio"},
          {"gone.wav", "no such file"}}) {
        rig.send_tcp(play(file));
        CHECK(contains(rig.answers.back().error, file));
        CHECK(contains(rig.answers.back().error, reason));
    }
    rig.send_tcp(R"({"id": 9, "play": {"file": "honks\\inside.wav"}})");
    CHECK(rig.answers.back().done);
    CHECK(rig.answers.back().id == 9);
}

TEST_CASE("names that the scene does not know are kept only up to their limit") {
    const Studio studio;
    LiveRig rig(studio);
    for (int name = 0; name < 1'000; ++name) {
        rig.send_udp(snapshot({fmt::format(R"("rays": [{{"material": "m{}", "hits": [0, 0, 1]}}])", name)}));
    }
    CHECK(rig.status().unknown_names.size() == limits::unknown_names);
    CHECK(rig.warnings.size() <= 40);
}

TEST_CASE("a game's unknown names end with it, so that its next run is not warned of them") {
    const Studio studio;
    LiveRig rig(studio);
    const auto name_mixer = [&](int client, const std::string& name) {
        rig.send_udp(from(client, 1, fmt::format(R"("mixer": "{}")", name)));
        rig.run(0.1);
    };
    name_mixer(1, "tnese");
    CHECK(rig.status().unknown_names == std::vector<std::string>{"mixer.tnese"});
    name_mixer(2, "clam");
    CHECK(rig.status().unknown_names == std::vector<std::string>{"mixer.clam"});
    rig.run(2.5);
    CHECK(rig.status().unknown_names.empty());
}

TEST_CASE("a late datagram from its last run does not lock out a restarted game with no id") {
    const Studio studio;
    LiveRig rig(studio);
    for (const auto& [sequence, socket] : {std::pair{500, 1}, {1, 2}, {501, 1}, {2, 2}}) {
        rig.send_udp(snapshot({variable("run", socket)}, {R"("sequence": )" + std::to_string(sequence)}),
                     socket);
    }
    CHECK(rig.status().stale == 1);
    CHECK(rig.status().signals.at("var.run") == 2);
}

TEST_CASE("messages that never come are counted as lost, and late ones are not") {
    const Studio studio;
    LiveRig rig(studio);
    const auto lost_after = [&](std::initializer_list<int> sequences, int client = 1) {
        for (const int sequence : sequences) {
            rig.send_udp(from(client, sequence, street));
        }
        return rig.status().lost;
    };
    CHECK(lost_after({50, 51, 51, 49}) == 0);
    CHECK(lost_after({57}) == 5);
    CHECK(lost_after({54, 54, 52, 56}) == 2);
    rig.send_tcp(R"({"client_id": 1, "sequence": 53, "status": {}})");
    rig.send_tcp(R"({"client_id": 1, "sequence": 58, "status": {}})");
    CHECK(lost_after({59}) == 1);
    CHECK(lost_after({1, 2, 4}, 2) == 2);
    CHECK(lost_after({1'000'000}, 2) == 2);
}

TEST_CASE("a game that dies under water leaves nothing muffled for its next run") {
    Studio studio(R"(
        group.all.path = ""
        layer.drowning.all = { volume = 0.3, lowpass_hz = 300 }
        signal.underwater.fall = 30
        bed.a = { file = "a.wav", lowpass_hz = { underwater = [[0, 20000], [1, 400]] } })");
    studio.sound("a.wav", {noise(0.5)});
    LiveRig fresh(studio);
    fresh.run_sending(1.5, snapshot());
    for (const double away : {0.5, 4.0}) {
        LiveRig rig(studio);
        rig.run_sending(
            1, snapshot({R"("underwater": 1)", entry("layers", "drowning", 1)}, {R"("client_id": 1)"}));
        REQUIRE(rig.heard.after(0.5).above(4'000).rms_db() < -60);
        rig.run(away);
        rig.run_sending(1.5, snapshot({}, {R"("client_id": 2)"}));
        for (int octave = 0; octave < 7; ++octave) {
            const auto level = [hz = 125 * std::exp2(octave)](const Recording& heard) {
                return heard.after(heard.seconds() - 1)
                    .above(hz / std::numbers::sqrt2)
                    .below(hz * std::numbers::sqrt2)
                    .after(0.5)
                    .rms_db();
            };
            CHECK(level(rig.heard) == Near{level(fresh.heard), 0.5});
        }
        CHECK(rig.status().layers.at("drowning") == 0);
    }
}

TEST_CASE("a tuning tool does not keep a dead game's loops playing") {
    Studio studio("event.engine = { clips = 'a.wav', loop = true }");
    LiveRig rig(studio.tone("a.wav", 200));
    rig.tune(R"("subscribe": {"monitor": true})");
    rig.send_udp(snapshot({R"("objects": [{"id": "car", "loop": "engine"}])"}));
    for (int step = 0; step < 7; ++step) {
        rig.run(0.5);
        rig.set("event.engine.send", std::to_string(step / 10.0));
    }
    CHECK(rig.heard.gain_at(1.9) == Near{1, 0.01});
    CHECK(rig.heard.after(3.1).peak_db() == silence_db);
    rig.run(0.1);
    CHECK(rig.status().voices == 0);
}

}  // namespace
}  // namespace roomtone::test
