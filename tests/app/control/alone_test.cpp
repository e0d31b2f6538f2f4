#include <doctest/doctest.h>
#include <fmt/core.h>

#include "app/load/scene_loader.h"
#include "io/wire/routine.h"
#include "support/live_rig.h"
#include "support/onsets.h"

namespace roomtone::test {
namespace {

const std::string alone = "alone.listener = [0, 0, 0]\n";
const std::string beds = R"(bed.steady.file = 'steady.wav'
                            bed.rain = { file = 'rain.wav', when.var.rain = [[0, 0], [1, 1]] }
                            )";

struct Room : Studio {
    explicit Room(const std::string& more) : Studio(beds + more) {
        tone("steady.wav", 200).tone("rain.wav", 300);
    }
};

/// Its script beeps half a second into each round of 2 s.
struct Beeper : Studio {
    static constexpr std::string_view text =
        "event.beep.clips = 'beep.wav'\nalone = { script = 'day.jsonl', loop = 2 }\n";

    Beeper() : Studio(text) {
        tone("beep.wav", 200, 0.05).file("day.jsonl", Script{}.at(0.5, fire("beep")).text);
    }
};

double last_db(const LiveRig& rig, double hz) {
    return rig.heard.after(rig.heard.seconds() - 0.1).gain_db(hz);
}

void check_onsets(const Recording& heard, const std::vector<double>& expected) {
    const std::vector<double> times = onsets(heard);
    REQUIRE(times.size() == expected.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        CHECK(times[i] == Near{expected[i], 0.02});
    }
}

TEST_CASE("a standing listener hears what a game would from there") {
    const std::string fountain = "emitter.a = { file = 'a.wav', position = [10, 4, 0] }\n";
    Studio studio(fountain);
    const Take by_game =
        studio.tone("a.wav", 200).render(standing({listener({10, 0, 0}, {1, 0, 0}, {0, 0, 1})}), 1);
    studio.set_scene(fountain + "alone = { listener = [10, 0, 0], forward = [5, 0, 0] }");
    const Take by_itself = studio.render({}, 1);
    CHECK(by_itself.left().rms_db() > by_itself.right().rms_db() + 6);
    CHECK(by_itself.channels == by_game.channels);
    CHECK(by_itself.status().driver == "scene");
    CHECK(by_itself.status().games.empty());
}

TEST_CASE("a game takes over from a scene that plays alone, and gives it back, with no gap") {
    const Room studio(alone + "emitter.hum = { file = 'rain.wav', position = [0, 900, 0] }");
    LiveRig rig(studio);
    rig.run(1);
    rig.send_tcp(zones(R"({"id": "hut", "sphere": {"radius": 9}})"));
    rig.run_sending(2, snapshot({variable("rain", 1)}));
    CHECK(rig.status().driver == "game");
    CHECK(rig.status().zone == "hut");
    CHECK(last_db(rig, 300) == Near{0, 0.05});
    rig.run(4);
    CHECK(rig.status().driver == "scene");
    CHECK(rig.status().zone == "");
    CHECK(last_db(rig, 300) < -60);
    // The rain takes its own time, both ways.
    CHECK(rig.heard.gain_at(1.15, 300) == Near{0.5, 0.05});
    CHECK(rig.heard.gain_at(5.15, 300) == Near{0.5, 0.07});
    for (int step = 2; step < 69; ++step) {
        CHECK(rig.heard.between(step * 0.1, step * 0.1 + 0.1).gain_db(200) == Near{0, 0.2});
    }
    rig.run_sending(0.1, snapshot());
    CHECK(rig.status().zone == "hut");
}

TEST_CASE("changing hands does not click") {
    Studio studio(
        alone +
        "bed.a = { file = 'a.wav', anchor = 'world' }\nemitter.b = { file = 'a.wav', position = [3, 0, 0] }");
    CHECK(worst_click_db([&](Sine wave) {
              LiveRig rig(studio.sound("a.wav", {sine(wave)}));
              rig.run(0.3);
              rig.send_udp(snapshot({listener({9, 0, 0}, {0, -1, 0}, {0, 0, 1}), room("wood", {8, 6, 3})}));
              rig.run(2.5);
              return rig.heard;
          }) < click_limit_db);
}

TEST_CASE("with hold, the last state plays on, even one that was paused, until hold is taken out") {
    const Room studio("alone.hold = true");
    LiveRig rig(studio);
    rig.run(0.5);
    CHECK(rig.heard.peak_db() == silence_db);
    rig.send_udp(snapshot({variable("rain", 1), R"("paused": true)"}));
    rig.run(10);
    CHECK(rig.status().driver == "held");
    CHECK(rig.status().games.empty());
    CHECK(last_db(rig, 300) == Near{0, 0.05});
    rig.set("alone.hold", "false");
    rig.run(1.2);
    CHECK(rig.status().state == "waiting");
    CHECK(rig.status().driver == "");
}

TEST_CASE("a game that leaves a scene which needs one gives way to the first scene") {
    Studio lobby(alone + "bed.a.file = 'a.wav'");
    Studio level("bed.a.file = 'a.wav'");
    LiveRig rig({{"lobby", &lobby.tone("a.wav", 200)}, {"level", &level.tone("a.wav", 300)}});
    rig.run(0.5);
    rig.run_sending(2.5, snapshot({}, {naming("scene", "level")}));
    CHECK(last_db(rig, 200) < -60);
    rig.run(4.5);
    CHECK(rig.status().scene == "lobby");
    CHECK(last_db(rig, 200) == Near{0, 0.05});
    CHECK(rig.heard.between(5.9, 6.1).rms_db() == Near{rig.heard.after(7.3).rms_db(), 0.2});
}

TEST_CASE("a reload starts, moves and stops a scene's own listener") {
    Room studio("");
    LiveRig rig(studio);
    rig.run(0.5);
    studio.set_scene(beds + alone);
    rig.run(1);
    CHECK(last_db(rig, 200) == Near{0, 0.05});
    rig.set("alone.listener", "[0, 0, 7]");
    rig.run(2);
    CHECK(rig.status().signals.at("height") == 7);
    rig.tune(R"("revert": {})");
    studio.set_scene(beds);
    rig.run(2);
    CHECK(rig.status().state == "waiting");
}

TEST_CASE("a script loops, and keeps its time through a tweak, a game and an edit") {
    Beeper studio;
    LiveRig rig(studio);
    rig.run(2.2);
    rig.set("event.beep.gain_db", "-1");
    rig.run(0.8);
    rig.send_udp(snapshot());
    rig.run(4);
    studio.file("day.jsonl", Script{}.at(0, fire("beep")).text);
    rig.run(1.5);
    check_onsets(rig.heard, {0.5, 2.5, 6.5, 8});
    CHECK(rig.warnings.empty());
}

TEST_CASE("a script's snapshot holds into the next round, and is found again after a game") {
    Room studio("alone = { listener = [0, 0, 4], script = 'day.jsonl', loop = 8 }");
    studio.file("day.jsonl", Script{}.at(1, snapshot()).at(3, snapshot({variable("rain", 1)})).text);
    LiveRig rig(studio);
    rig.run(2);
    CHECK(rig.heard.after(0.5).gain_db(300) < -60);
    rig.send_udp(snapshot());
    rig.run(6.9);
    CHECK(rig.heard.between(3.5, 3.9).gain_db(300) < -60);
    CHECK(rig.heard.after(6).gain_db(300) == Near{0, 0.05});
    CHECK(rig.status().signals.at("height") == 4);
}

TEST_CASE("cues that a stalled daemon has missed are not played in a heap") {
    const Beeper studio;
    LiveRig rig(studio);
    rig.blocks_per_tick = 3'750;
    rig.run(20.1);
    rig.blocks_per_tick = 1;
    rig.run(1);
    check_onsets(rig.heard, {20.5});
}

TEST_CASE("a script's cues are on time after a year, with a loop that no double can hold") {
    Beeper studio;
    studio.set_scene("event.beep.clips = 'beep.wav'\nalone = { script = 'day.jsonl', loop = 1.1 }");
    const auto routine = studio.load().stock.routine;
    for (const std::uint64_t round : {0, 1, 1'000, 29'000'000}) {
        const double due = static_cast<double>(round * 11 + 5) / 10;
        CHECK(routine->cues_due(Seconds{due - 1e-6}) == round);
        CHECK(routine->cues_due(Seconds{due + 1e-6}) == round + 1);
    }
}

TEST_CASE("a script that is spoiled while it plays is reported, and the old one goes on") {
    Beeper studio;
    LiveRig rig(studio);
    rig.run(1);
    studio.file("day.jsonl", Script{}.at(1, fire("bleep")).text);
    rig.run(2);
    CHECK(contains(rig.status().load_error, R"(day.jsonl:1: error: there is no event "bleep")"));
    check_onsets(rig.heard, {0.5, 2.5});
    CHECK(contains(rig.tune(setting("alone.script", "other.jsonl")).error,
                   "only be changed in the scene's file"));
}

TEST_CASE("each mistake in a scene's own script is reported at its line") {
    Beeper studio;
    for (const auto& [line, reason] : std::vector<std::pair<std::string, std::string>>{
             {"{oops", "error"},
             {R"({"at": 2.5, "snapshot": {}})", "starts again at 2"},
             {R"({"undo": {}})", "only snapshots and plays"},
             {snapshot({R"("height": 1e30)"}), "height"},
             {snapshot({naming("mixer", "loud")}), R"(no mixer "loud")"},
             {snapshot({R"("objects": [{"id": "a", "loop": "beep"}])"}), "is not a loop"},
             {play("gone.wav"), R"(cannot play "gone.wav")"},
         }) {
        const std::string said = studio.file("day.jsonl", "# A day\n" + line).diagnostics();
        CHECK_MESSAGE((contains(said, "day.jsonl:2: error") && contains(said, reason)), said);
    }
}

TEST_CASE("an [alone] or [clock] that cannot mean anything is an error") {
    for (const auto& [scene, reason] : std::vector<std::pair<std::string, std::string>>{
             {"[alone]", "does nothing"},
             {"alone.script = 'gone.jsonl'", "loop"},
             {"alone = { script = 'gone.jsonl', loop = 9 }", R"(cannot read "gone.jsonl")"},
             {"alone = { listener = [0, 0, 0], loop = 9 }", "no script to repeat"},
             {"alone.listener = [0, 0]", "alone.listener"},
             {"alone.hodl = true", R"(did you mean "hold")"},
             {"clock.open = 'Mon-Sta 9-17'", R"(clock.open: "sta" is not a day)"},
             {"clock.open = 9", "clock.open"},
             {"clock.hour = '9-17'", "by itself"},
         }) {
        const std::string said = Studio(scene).diagnostics();
        CHECK_MESSAGE((contains(said, "error") && contains(said, reason)), scene, said);
    }
}

}  // namespace
}  // namespace roomtone::test
