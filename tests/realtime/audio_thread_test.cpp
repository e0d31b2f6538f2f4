#include <mutex>

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <fmt/format.h>

#include "app/daemon/block_meter.h"
#include "app/daemon/process_usage.h"
#include "core/dsp/speaker_feed.h"
#include "core/dsp/speaker_tour.h"
#include "io/device/card_feed.h"
#include "realtime/trap.h"
#include "support/busy_studio.h"

namespace roomtone::test {
namespace {

TEST_CASE("the trap catches an allocation, a free and a lock") {
    std::unique_ptr<Block> block;
    std::string text;
    CHECK(calls_trapped_in([&] { block = std::make_unique<Block>(); }) == 1);
    CHECK(calls_trapped_in([&] { text = fmt::format("{:100}", static_cast<void*>(block.get())); }) > 0);
    CHECK(calls_trapped_in([&] { block.reset(); }) == 1);
    std::mutex mutex;
    CHECK(calls_trapped_in([&] { const std::scoped_lock lock(mutex); }) == 1);
}

TEST_CASE("the audio thread never allocates, frees or locks, whatever happens to it") {
    Studio city;
    city.numbered_city();
    city.set_scene(contents_of(city.scene()) + "[signal.var.gust]\ndrift = 1\n");
    LiveRig rig(city);
    int calls = 0;
    rig.on_audio_thread = [&](const auto& work) { calls += calls_trapped_in(work); };

    rig.run_sending(0.5, snapshot({listener({10, 185, 1}), panicking(25), room("stone", {8, 6, 3}),
                                   variable("gust", 1)}));
    for (int horn = 0; horn < 6'000; ++horn) {
        rig.send_tcp(play("horn.wav", {R"("pitch": 1.1)"}));
    }
    rig.run(0.4);
    CHECK(rig.status().voices == 4'096);
    rig.cap_voices(100);
    rig.run(0.05);
    CHECK(rig.status().voices == 100);
    rig.cap_voices(0);
    rig.run_sending(0.3, snapshot({listener({0, 0, 40}), field()}));
    rig.run_sending(0.3, snapshot({R"("paused": true)"}));
    rig.disk_stalled = true;
    rig.run_sending(2, snapshot({}, {R"("client_id": 2)"}));
    rig.disk_stalled = false;
    rig.run(3.5);
    CHECK(rig.status().state == "waiting");
    CHECK(rig.status().underruns == 1);
    rig.run_sending(0.2, snapshot());

    REQUIRE(rig.heard.rms_db() > -30);
    CHECK(calls == 0);
}

TEST_CASE("nor does it to be timed") {
    BlockMeter meter;
    ThreadClock clock;
    CHECK(calls_trapped_in([&] { meter.time([&] { clock.follow_caller(); }); }) == 0);
    CHECK(meter.read().blocks == 1);
    CHECK(clock.read() > Seconds{});
}

TEST_CASE("nor does it for the speakers' feed, or their tour") {
    SpeakerTour tour(five_one_layout, {0, 3}, Seconds{0.1});
    SpeakerFeed feed(five_one_layout,
                     {.volume = {6}, .speakers = {{{{-3}, Seconds{0.01}}}}, .subwoofer = {{{80}}}});
    Recording heard{Channels(6)};
    for (Block block; !tour.is_over(); heard.append(block)) {
        REQUIRE(calls_trapped_in([&] {
                    tour.render(block);
                    feed.process(block);
                }) == 0);
    }
    CHECK(heard.rms_db() > -40);
}

TEST_CASE("nor does it for zones, mixers and soundscapes") {
    const ScapeStudio studio(R"(
        one { dsp 5 playlooping { wave a.wav volume 1 } playrandom { volume 1 position random rndwave { wave blip.wav } } }
        two { soundmixer m playlooping { wave a.wav volume 1 } playlooping { wave b.wav volume 1 position 0 } })",
                             R"(
        group.all = { path = "", ducks = true }
        mixer.m.all.level = 0.9
        layer.l = { all.lowpass_hz = 900, triggers = [{ group = "all" }] }
        zone.z = { sphere = { center = [0, 0, 0], radius = 99 }, blend = 50, soundscape = "one", exterior_lpf = 0.5 }
        emitter.e = { file = "c.wav", position = [300, 0, 0] })");
    LiveRig rig(studio);
    int calls = 0;
    rig.on_audio_thread = [&](const auto& work) { calls += calls_trapped_in(work); };
    int frame = 0;
    rig.run(4, [&] {
        ++frame;
        rig.send_tcp(zones(fmt::format(
            R"({{"id": "{}", "soundscape": "two", "sphere": {{"center": {{"x": 300}}, "radius": {}}}}})",
            frame % 50, frame)));
        rig.send_tcp(fmt::format(R"({{"zones": {{"remove": ["{}"]}}}})", frame % 7));
        rig.send_udp(snapshot({listener({frame % 100 * 3.0, 0, 0}), R"("soundscape_positions": {"0": {}})"},
                              {fmt::format(R"("client_id": {})", frame / 150)}));
    });
    REQUIRE(rig.heard.rms_db() > -30);
    CHECK(rig.status().refused == 0);
    CHECK(calls == 0);
}

TEST_CASE("nor does it for swarms, scatters, events and their reverbs") {
    const ScapeStudio studio("s { dsp 5 }", R"(
        swarm.s = { kind = "pedestrian", clips = ["blip.wav", "a.wav"], rate = 3, gain_db = -20 }
        scatter.c = { clips = "blip.wav", every = 0.01, shy = true }
        event.shot = { clips = "b.wav", max_voices = 3, disturb_radius = 300 }
        event.engine = { clips = "c.wav", loop = true, max_voices = 2, doppler = 1 })");
    LiveRig rig(studio);
    int calls = 0;
    rig.on_audio_thread = [&](const auto& work) { calls += calls_trapped_in(work); };
    int frame = 0;
    rig.run(3, [&] {
        ++frame;
        const std::string car = fmt::format(R"("objects": [{{"id": "{}", "loop": "engine", {}}}])", frame / 9,
                                            room("stone", {100.0 + frame * 9, 200, 100}));
        rig.send_udp(
            snapshot({listener({frame % 70 * 40.0, 0, 0}), panicking(frame % 50 < 25 ? 1 : 5'000), car}));
        rig.send_tcp(fire("shot", {naming("object", std::to_string(frame / 9))}));
    });
    REQUIRE(rig.heard.rms_db() > -40);
    CHECK(rig.status().refused == 0);
    CHECK(calls == 0);
}

TEST_CASE("nor does it when the scene is edited, emptied or switched, or while it is listened to") {
    BusyStudio studio;
    const BusyStudio other;
    LiveRig rig({{"first", &studio}, {"other", &other}});
    int calls = 0;
    rig.on_audio_thread = [&](const auto& work) { calls += calls_trapped_in(work); };
    rig.tune(R"("subscribe": {"monitor": true, "listen": true})");
    const std::array<std::string, 3> scenes{contents_of(studio.scene()), "world.max_voices = 1",
                                            contents_of(studio.scene())};
    int frame = 0;
    rig.run(5, [&] {
        BusyStudio::play_frame(rig, frame);
        if (++frame % 20 == 0) {
            studio.tone(frame % 40 == 0 ? "b.wav" : "c.wav", frame).set_scene(scenes.at(frame / 20 % 3));
            REQUIRE(rig.tune(R"("scene": "first", "reload": {})").done);
        } else if (frame % 70 == 3) {
            rig.send_udp(snapshot({}, {naming("scene", "other")}));
        }
    });
    REQUIRE(rig.heard.rms_db() > -30);
    CHECK(calls == 0);
}

TEST_CASE("nor does a card's thread, as it folds down and changes the rate") {
    for (const int rate : {8'000, 11'025, 16'000, 44'100, 48'000, 88'200, 192'000}) {
        CAPTURE(rate);
        CardFeed feed(route(quad_layout, {}, {"card", "ALSA", 2}), rate,
                      [](Block& block) { block.speakers[2].fill(0.5F); });
        Samples buffer(2 * 441);
        CHECK(calls_trapped_in([&] {
                  for (int frames = 0; frames < 30 * rate; frames += 441) {
                      feed.fill(buffer);
                  }
              }) == 0);
        CHECK(buffer[0] == Near{0.5, 0.001});
    }
}

}  // namespace
}  // namespace roomtone::test
