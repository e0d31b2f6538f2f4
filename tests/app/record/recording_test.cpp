#include <doctest/doctest.h>

#include "app/offline/replay.h"
#include "support/busy_studio.h"

namespace roomtone::test {
namespace {

std::string recording_of(LiveRig& rig) {
    return rig.tune(R"("recording": {})").recording;
}

Take replayed(Studio& studio, const std::string& recording, bool on_disk = false) {
    Take take;
    take.channels.resize(4);
    auto replay = Replay::open({.scene = studio.scene(),
                                .recording = studio.write("run.rec", recording),
                                .on_disk = on_disk,
                                .warn = [&](const std::string& warning) { take.warnings += warning; }});
    REQUIRE_MESSAGE(replay, replay.error());
    for (Block block; replay->player->time() < replay->length - block_time / 2; take.append(block)) {
        REQUIRE(replay->player->render(block));
    }
    take.warnings += replay->manner;
    return take;
}

TEST_CASE(
    "a recording with reloads, tweaks, shedding and every stall renders to the samples that were played") {
    BusyStudio studio;
    LiveRig rig(studio);
    rig.blocks_per_tick = 4;
    int frame = 0;
    const auto walk = [&](double seconds) {
        rig.run(seconds, [&] { BusyStudio::play_frame(rig, frame++); });
    };
    walk(0.5);
    rig.set("bed.hiss.pitch", "0.7");
    rig.tune(R"("hold": {"kind": "mute", "name": "bed.wind"})");
    REQUIRE(rig.status().voices > 3);
    rig.cap_voices(3);
    walk(0.5);
    CHECK(rig.status().voices == 3);
    rig.cap_voices(0);
    rig.disk_stalled = true;
    walk(2);
    CHECK(rig.status().voices > 3);
    rig.disk_stalled = false;
    studio.set_scene(contents_of(studio.scene()) + "bed.more.file = 'b.wav'\n");
    studio.file("s.txt", "one { playlooping { wave c.wav volume 0.3 } }");
    walk(1);
    // The game hangs for long enough to be faded out, and then the device does, until inputs are merged.
    rig.run(2.5);
    rig.device_stalled = true;
    walk(20);
    rig.device_stalled = false;
    rig.part_with(0);
    walk(1);
    REQUIRE(rig.status().underruns > 0);
    REQUIRE(rig.status().gains.at("bed.more") > 0);
    REQUIRE(rig.heard.rms_db() > -30);

    const std::string recording = recording_of(rig);
    CHECK_FALSE(contains(recording, LiveRig::tuning_token));
    const Take take = replayed(studio, recording);
    CHECK(contains(take.warnings, "sample for sample"));
    CHECK(take.seconds() == Near{rig.heard.seconds(), 0.03});
    for (Samples& channel : rig.heard.channels) {
        channel.resize(take.channels.front().size());
    }
    CHECK(take.channels == rig.heard.channels);
}

/// It plays alone: a script fires a bell, and a bed follows the clock and a sensor.
struct Installation : Studio {
    Installation()
        : Studio(R"(alone = { script = 'day.jsonl', loop = 1.3 }
                    clock = {}
                    event.bell = { clips = 'b.wav', vary_pitch = 0.1 }
                    bed.a = { file = 'a.wav', when.var.door = [[0, 0], [1, 1]], pitch.var.hour = [[0, 1], [24, 2]] }
                    bed.b = { file = 'a.wav', when.var.door = [[0, 0], [1, 1]] })") {
        tone("a.wav", 200).tone("b.wav", 700, 0.1);
        file("day.jsonl", Script{}.at(0.2, fire("bell")).at(0.6, play("b.wav")).text);
    }
};

TEST_CASE("a run with no game, with its clock, script and sensors, renders to the samples that were played") {
    Installation studio;
    {
        LiveRig earlier(studio);
        earlier.send_tcp(R"({"variables": {"set": {"door": 0.5}}})");
        earlier.run(0.1);
    }
    LiveRig rig(studio);
    rig.started_at = 1'800'000'000;
    rig.blocks_per_tick = 4;
    rig.run(1.5);
    REQUIRE(rig.heard.gain_at(1.1) == Near{0.5, 0.05});
    rig.started_at += 3'600;
    rig.send_udp(snapshot({variable("door", 0.2)}));
    rig.run(2.5);
    rig.send_tcp(R"({"variables": {"set": {"door": 1}}})");
    studio.file("day.jsonl", Script{}.at(0.9, fire("bell")).text);
    rig.run(2);

    const Take take = replayed(studio, recording_of(rig));
    CHECK(take.seconds() == Near{rig.heard.seconds(), 0.03});
    CHECK(take.channels == rig.heard.between(0, take.seconds()).channels);
}

TEST_CASE("a recording has the lasting variables from before its oldest entry") {
    Installation studio;
    LiveRig rig(studio);
    rig.send_tcp(R"({"variables": {"set": {"door": 0.5, "gone": 1}}})");
    rig.send_tcp(R"({"variables": {"clear": ["gone"]}})");
    rig.device_stalled = true;
    rig.blocks_per_tick = 100;
    rig.run(610);
    auto replay =
        Replay::open({.scene = studio.scene(), .recording = studio.write("run.rec", recording_of(rig))});
    REQUIRE(replay);
    Block block;
    REQUIRE(replay->player->render(block));
    CHECK(contains(replay->manner, "from the middle"));
    CHECK(replay->player->status().lasting_variables == std::map<std::string, double>{{"door", 0.5}});
}

TEST_CASE("against an edited scene, a recording brings the same game to the new sounds") {
    Studio studio("bed.a = { file = 'a.wav', when = { height = [[0, 0], [1, 1]] } }\n");
    LiveRig rig(studio.tone("a.wav", 200).tone("b.wav", 300));
    rig.run_sending(1, snapshot());
    rig.set("bed.a.gain_db", "-20");
    rig.send_tcp(snapshot({}, {naming("token", LiveRig::game_token)}));
    rig.run_sending(1.5, snapshot({R"("height": 1)"}));
    const std::string recording = recording_of(rig);
    CHECK_FALSE(contains(recording, LiveRig::game_token));
    CHECK(replayed(studio, recording).after(2).gain_db(200) == Near{-20, 0.05});
    CHECK(replayed(studio, recording, true).after(2).gain_db(200) == Near{0, 0.05});

    studio.set_scene("bed.b = { file = 'b.wav', when = { height = [[0, 0], [1, 1]] } }\n");
    const Take edited = replayed(studio, recording);
    CHECK(edited.between(0, 1).rms_db() == silence_db);
    CHECK(edited.after(2).gain_db(300) == Near{0, 0.05});

    const Take cut = replayed(studio, recording.substr(0, recording.size() - 3));
    CHECK(contains(cut.warnings, "cut short"));
    CHECK(cut.after(2).gain_db(300) == Near{0, 0.05});
}

TEST_CASE("the flight recorder keeps 32 MB, with the tweaks and zones from before that") {
    Studio studio("bed.a.file = 'a.wav'\n");
    LiveRig rig(studio.tone("a.wav", 200));
    rig.set("bed.a.gain_db", "-6");
    rig.send_tcp(zones(R"({"id": "hut", "sphere": {"radius": 9}, "settings": {"exterior_volume": 0.1}})"));
    std::string heavy = R"("populations": [{"kind": "ant", "offsets": [0, 0, 0)";
    for (int ant = 0; ant < 20'000; ++ant) {
        heavy += ",1,1,1";
    }
    rig.run_sending(3, snapshot({heavy + "]}]"}));
    const std::string recording = recording_of(rig);
    CHECK(recording.size() <= 32'000'000);
    CHECK(recording.size() > 31'000'000);

    const Take take = replayed(studio, recording);
    CHECK(take.seconds() == Near{2.2, 0.1});
    CHECK(take.after(1).gain_db(200) == Near{-26, 0.05});
}

TEST_CASE("the flight recorder keeps ten minutes") {
    Studio studio;
    LiveRig rig(studio);
    rig.device_stalled = true;
    rig.blocks_per_tick = 100;
    rig.run(700);
    auto replay =
        Replay::open({.scene = studio.scene(), .recording = studio.write("run.rec", recording_of(rig))});
    REQUIRE(replay);
    CHECK(replay->length.count() == Near{600, 1});
}

TEST_CASE("a recording from a newer Roomtone, or with a damaged start, is refused by name") {
    Studio studio;
    LiveRig rig(studio);
    std::string recording = recording_of(rig);
    const auto error_for = [&](const std::string& bytes) {
        return Replay::open({.scene = studio.scene(), .recording = studio.write("run.rec", bytes)}).error();
    };
    CHECK(contains(error_for(recording.substr(0, 25)), "run.rec: the recording is damaged"));
    recording[recording.find("\x08\x01") + 1] = 2;
    CHECK(contains(error_for(recording), "of format 2"));
}

}  // namespace
}  // namespace roomtone::test
