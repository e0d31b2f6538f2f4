#include <doctest/doctest.h>

#include "app/control/input_queue.h"
#include "app/daemon/pulse.h"
#include "support/live_rig.h"

namespace roomtone::test {
namespace {

/// One second of play, the stall, and two more seconds.
Recording with_stall(const Studio& studio, double stall_seconds, std::size_t expected_underruns) {
    LiveRig rig(studio);
    rig.run(5, [&] {
        rig.send_udp(snapshot());
        rig.disk_stalled = rig.heard.seconds() > 1 && rig.heard.seconds() < 1 + stall_seconds;
    });
    CHECK(rig.status().underruns == expected_underruns);
    return rig.heard;
}

TEST_CASE("a disk stall of 500 ms changes no sample, even at the highest pitch") {
    Studio studio("bed.a.file = 'a.wav'\nbed.b = { file = 'a.wav', pitch = 4 }");
    studio.sound("a.wav", numbered_channels(18));
    const Recording undisturbed = with_stall(studio, 0, 0);
    REQUIRE(undisturbed.rms_db() > -30);
    CHECK(with_stall(studio, 0.5, 0) == undisturbed);
}

TEST_CASE("a longer stall fades the stream out and back, while emitters play on") {
    Studio studio("bed.a.file = 'a.wav'\nemitter.a = { file = 'b.wav', position = [0, 1, 0] }");
    studio.sound("b.wav", {sine({.hz = 300, .peak = 0.025})});
    CHECK(worst_click_db([&](Sine wave) {
              const Recording heard = with_stall(studio.sound("a.wav", {sine(wave)}), 3, 1);
              CHECK(heard.between(1.7, 1.9).gain_db(200) == Near{0, 0.01});
              CHECK(heard.between(3, 4).gain_db(200) < -100);
              CHECK(heard.between(3, 4).gain_db(300) == Near{-20, 0.01});
              CHECK(heard.between(4.4, 4.9).gain_db(200) == Near{0, 0.01});
              return heard;
          }) < click_limit_db);
}

TEST_CASE(
    "while the audio thread is stopped, only a few versions of a scene wait, and no saved file is lost") {
    Studio studio("bed.a.file = 'a.wav'\n");
    LiveRig rig(studio.tone("a.wav", 200).tone("b.wav", 300));
    rig.run_sending(0.5, snapshot());
    rig.device_stalled = true;
    rig.run_sending(0.5, snapshot());
    int taken = 0;
    for (int i = 1; i <= 100; ++i) {
        taken += rig.tune(setting("bed.a.gain_db", std::to_string(-i))).done ? 1 : 0;
    }
    CHECK(taken == 8);
    CHECK(contains(rig.answers.back().error, "the audio thread has stopped"));
    studio.set_scene(contents_of(studio.scene()) + "bed.b.file = 'b.wav'\n");
    rig.run_sending(1, snapshot());

    rig.device_stalled = false;
    rig.run_sending(2, snapshot());
    CHECK(rig.heard.after(2).gain_db(200) == Near{-8, 0.05});
    CHECK(rig.heard.after(2).gain_db(300) == Near{0, 0.05});
}

TEST_CASE("the pulse tells which thread has stopped, and blames neither for a process that was") {
    Pulse pulse;
    pulse.beat(Seconds{1}, 5);
    CHECK(pulse.fault(Seconds{2}) == "");
    CHECK(pulse.fault(Seconds{61}) == "the control thread has not run for 60 s");
    Seconds now{61};
    pulse.beat(now, 5);
    CHECK(pulse.fault(now) == "");
    for (; now < Seconds{67}; now += Seconds{0.02}) {
        pulse.beat(now, 5);
    }
    CHECK(pulse.fault(now) == "the audio thread has stopped");
    pulse.beat(now, 6);
    CHECK(pulse.fault(now) == "");
}

TEST_CASE("snapshots that queue up merge: the newest state wins, and rays add up") {
    const Studio studio("signal.var.x = { rise = 0 }");
    LiveRig rig(studio);
    for (std::size_t i = 0; i < InputQueue::capacity; ++i) {
        rig.send_udp(snapshot());
    }
    rig.send_udp(snapshot({room("stone", {8, 6, 3})}));
    for (int i = 1; i <= 3'000; ++i) {
        rig.send_udp(snapshot({variable("x", i)}));
    }
    rig.run(0.06);
    CHECK(rig.status().signals.at("var.x") == 3'000);
    CHECK(rig.status().signals.at("indoor") > 0);
}

}  // namespace
}  // namespace roomtone::test
