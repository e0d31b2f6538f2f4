#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

const std::string paused = R"("paused": true)";

/// Music at 400 Hz plays in a pause.
struct Arcade : Studio {
    explicit Arcade(const std::string& more)
        : Studio("group.menu = { path = 'menu/', plays_in_pause = true }\nbed.music.file = 'menu/a.wav'\n" +
                 more) {
        tone("menu/a.wav", 400).tone("menu/blip.wav", 1'000, 0.05).tone("a.wav", 200);
    }
};

TEST_CASE("a group that plays in a pause does not move, while the rest fade out without a click") {
    Arcade arcade("bed.street.file = 'a.wav'\nemitter.radio = { file = 'menu/b.wav', position = [0, 1, 0] }");
    const Script script = standing().at(0.5, snapshot({paused})).at(1.5, snapshot());
    const Take take = arcade.tone("menu/b.wav", 600).render(script, 2);
    for (int step = 2; step < 39; ++step) {
        CHECK(amplitude_db(take.gain_at(step * 0.05, 400)) == Near{0, 0.1});
        CHECK(amplitude_db(take.gain_at(step * 0.05, 600)) == Near{0, 0.1});
    }
    CHECK(take.between(0.75, 1.45).gain_db(200) < -90);
    CHECK(take.gain_at(1.7) == Near{1, 0.01});
    CHECK(take.status_at(1).state == "paused");

    arcade.sound("menu/a.wav", {Samples(4'800)}).sound("menu/b.wav", {Samples(4'800)});
    CHECK(worst_click_db([&](Sine wave) { return arcade.sound("a.wav", {sine(wave)}).render(script, 2); }) <
          click_limit_db);
}

TEST_CASE("beside a group that plays in a pause, every other kind of sound holds its place") {
    Arcade arcade(R"(
        world.soundscapes = "s.txt"
        bed.street.file = "long.wav"
        emitter.e = { file = "long.wav", position = [2, 0, 0] }
        scatter.s = { clips = "a.wav", every = [0.2, 0.6], cooldown = 0.5 }
        swarm.w = { kind = "pedestrian", clips = "a.wav", gain_db = -12 }
        event.e.clips = "long.wav")");
    arcade.sound("menu/a.wav", {Samples(4'800)})
        .sound("long.wav", {noise(5)})
        .file("s.txt", "s { fadetime 0.1 playrandom { time 0.3 volume 0.2 rndwave { wave a.wav } } }");
    const std::string world = panicking(9) + ", " + naming("soundscape", "s");
    const auto pausing_for = [&](int blocks) {
        const double resumed = 0.8 + blocks * block_time.count();
        const Take take = arcade.render(standing({world})
                                            .at(0.1, fire("e"))
                                            .at(0.1, play("long.wav"))
                                            .at(0.8, snapshot({world, paused}))
                                            .at(1.2, fire("e"))
                                            .at(1.2, play("long.wav"))
                                            .at(resumed, snapshot({world})),
                                        resumed + 1);
        CHECK(take.between(1.05, resumed).peak_db() == silence_db);
        CHECK(take.status_at(1.5).calls == take.status_at(0.9).calls);
        return take.between(resumed, resumed + 1);
    };
    const Recording resumed = pausing_for(150);
    REQUIRE(resumed.rms_db() > -20);
    CHECK(pausing_for(600) == resumed);
}

TEST_CASE("a group that plays in a pause starts its scatters, events and one-shots in one") {
    Arcade arcade("scatter.s = { clips = 'menu/blip.wav', every = 0.2 }\nevent.e.clips = 'menu/b.wav'");
    const Take take = arcade.tone("menu/b.wav", 600)
                          .tone("menu/c.wav", 800)
                          .render(standing({paused}).at(0.5, fire("e")).at(0.5, play("menu/c.wav")), 1);
    CHECK(take.status().calls.at("scatter.s") == 5);
    for (const double hz : {400, 600, 800}) {
        CHECK(take.between(0.6, 1).gain_db(hz) == Near{0, 0.1});
    }
}

TEST_CASE("a pause outlasts edits of what plays in it, and what plays ends with the game") {
    const Arcade arcade("group.street.path = 'street'\nbed.street = { file = 'a.wav', group = 'street' }");
    LiveRig rig(arcade);
    rig.run_sending(0.3, snapshot());
    rig.run_sending(0.3, snapshot({paused}));
    const auto explain = [&](const char* sound) {
        return rig.tune(R"("explain": {)" + naming("path", sound) + '}');
    };
    CHECK(explain("bed.street").silenced_by == "game: the game is paused");
    CHECK(explain("bed.music").gain == 1);
    // The game applies these to its own sounds, which it pauses as it sees fit.
    CHECK(rig.status().groups.at("street") == 1);

    for (const char* const plays : {"false", "true"}) {
        rig.set("group.menu.plays_in_pause", plays);
        rig.run_sending(0.5, snapshot({paused}));
    }
    rig.run(3.3);
    CHECK(rig.heard.between(0.8, 1.1).peak_db() == silence_db);
    CHECK(rig.heard.gain_at(1.5, 400) == Near{1, 0.01});
    for (int step = 20; step < 190; ++step) {
        CHECK(rig.heard.gain_at(step * 0.025) < 0.03);
    }
    CHECK(rig.heard.after(4.7).peak_db() == silence_db);
    CHECK(rig.heard.click_db() < click_limit_db);
}

TEST_CASE("a teleport in a pause drops the old place's one-shots, whatever plays in it") {
    Arcade arcade("");
    const Take take =
        arcade.tone("long.wav", 200, 4)
            .render(standing()
                        .at(0.1, play("long.wav", {R"("position": {"x": 1}, "falloff": [100, 400])"}))
                        .at(0.5, snapshot({paused}))
                        .at(1.5, snapshot({listener({60, 0, 0}), R"("teleport": true)"})),
                    2.2);
    REQUIRE(take.gain_at(0.4) == Near{1, 0.01});
    CHECK(take.gain_at(2) < 0.001);
}

TEST_CASE("a group from Source's file can be made to play in a pause") {
    Studio studio("world.mixers = 'm.txt'\ngroup.Music.plays_in_pause = true\nbed.a.file = 'music/a.wav'");
    studio.tone("music/a.wav", 200).file("m.txt", R"(GROUPRULES {
        Music music/ "" "" "" "" 50 0 0 100 0
        } Default_Mix { Music 1 })");
    CHECK(studio.render(standing().at(0.3, snapshot({paused})), 1).gain_at(0.8) == Near{1, 0.01});
}

TEST_CASE("beside a dry group that plays in a pause, the reverb stops with the rest") {
    Arcade arcade("bed.music.send = 0\nworld.reverb = 'r'\nreverb.r.decay = 3\nbed.street.file = 'a.wav'");
    const Take take = arcade.render(standing().at(2, snapshot({paused})), 3);
    REQUIRE(take.gain_at(1.9) > 0.1);
    CHECK(take.between(2.25, 2.75).gain_db(200) < -78);  // -90 dBFS
    CHECK(take.gain_at(2.5, 400) == Near{1, 0.01});
}

TEST_CASE("a paused line does not keep the music down") {
    Arcade arcade(R"(
        bed.line.file = "line.wav"
        group.lines.path = "line.wav"
        layer.talk = { lines.solo = 0.8, triggers = [{ group = "lines", attack = 0.2, release = 1 }] })");
    const Take take = arcade.tone("line.wav", 200).render(standing().at(2, snapshot({paused})), 5);
    REQUIRE(take.gain_at(1.9, 400) == Near{0.2, 0.01});
    CHECK(take.gain_at(4.9, 400) == Near{1, 0.01});
}

TEST_CASE("a sound's time awake does not run out in a pause") {
    Arcade arcade("bed.insects = { file = 'a.wav', awake = 4, rest = 60 }");
    const Take take = arcade.render(standing().at(0.5, snapshot({paused})).at(9, snapshot()), 10);
    CHECK(take.gain_at(9.5) == Near{1, 0.01});
}

}  // namespace
}  // namespace roomtone::test
