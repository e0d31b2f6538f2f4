#include <doctest/doctest.h>

#include "support/busy_studio.h"

namespace roomtone::test {
namespace {

constexpr std::string_view reload = R"("reload": {})";

Recording busy_walk(const std::function<void(BusyStudio&, LiveRig&, int frame)>& meddle) {
    BusyStudio studio;
    LiveRig rig(studio);
    int frame = 0;
    rig.run(4, [&] {
        BusyStudio::play_frame(rig, frame);
        meddle(studio, rig, frame++);
    });
    CHECK(rig.status().refused == 0);
    return rig.heard;
}

/// As editors and DAWs do: under another name, and then moved into place.
void replace_sound(Studio& studio, const std::string& name, const Samples& samples) {
    studio.sound("new.tmp", {samples});
    std::filesystem::rename(studio / "new.tmp", studio / name);
}

TEST_CASE("reloading an identical scene changes no sample, whatever is going on") {
    const Recording undisturbed = busy_walk([](BusyStudio&, LiveRig&, int) {});
    REQUIRE(undisturbed.rms_db() > -30);
    const Recording reloaded = busy_walk([](BusyStudio&, LiveRig& rig, int frame) {
        for (int reloads = frame % 7; reloads < 2; ++reloads) {
            REQUIRE(rig.tune(reload).done);
        }
    });
    CHECK(reloaded == undisturbed);
}

TEST_CASE("nor does adding things that are silent, though every id moves") {
    const Recording undisturbed = busy_walk([](BusyStudio&, LiveRig&, int) {});
    std::string plain;
    CHECK(busy_walk([&](BusyStudio& studio, LiveRig& rig, int frame) {
              plain = frame == 0 ? contents_of(studio.scene()) : plain;
              if (frame % 9 == 0) {
                  studio.set_scene((frame % 18 == 9 ? R"(
                      group.new = {}
                      layer.new = { triggers = [{ group = "new", threshold = 1 }] }
                      reverb.new.decay = 9
                      zone.new.sphere = { center = [900, 0, 0], radius = 1 }
                      bed.new = { file = "noise.wav", when = { "var.new" = [[0, 0], [1, 1]] } }
                      emitter.new = { file = "a.wav", position = [90000, 0, 0] }
                      scatter.new = { clips = "a.wav", every = 1, when = 0 }
                      event.new.clips = "a.wav"
                      )"
                                                    : "") +
                                   plain);
                  REQUIRE(rig.tune(reload).done);
              }
          }) == undisturbed);
}

TEST_CASE("no edit clicks") {
    const std::string bed = "bed.a.file = 'a.wav'\n";
    const std::string emitter = "emitter.e = { file = 'a.wav', position = [1, 1, 0] }\n";
    const std::string engine = "event.engine = { clips = 'a.wav', loop = true }\n";
    const std::string room =
        "zone.z = { sphere = { center = [0, 0, 0], radius = 9 }, reverb = 'r', exterior_volume = 0.5 }\n";
    for (const auto& edit : std::vector<std::pair<std::string, std::string>>{
             {bed, bed + "bed.a.gain_db = -30"},
             {bed, bed + "bed.a.lowpass_hz = 100"},
             {bed, bed + "bed.a.pitch = 1.5"},
             {bed, "bed.a.file = 'b.wav'"},
             {bed, "bed.b = { file = 'a.wav', channels = [1, 1] }"},
             {bed, emitter},
             {emitter, "emitter.e = { file = 'b.wav', position = [1, 1, 0] }"},
             {emitter, "emitter.e = { file = 'a.wav', position = [-9, 0, 0], pitch = 2 }"},
             {engine, "event.engine = { clips = 'b.wav', loop = true }"},
             {engine, bed},
             {bed + room + "reverb.r.decay = 1", bed},
             {bed + room + "reverb.r.decay = 1",
              bed + room + "reverb.q = {}\nreverb.r = { decay = 4, pre_delay = 0.1 }"},
             {"scatter.s = { clips = 'a.wav', every = 0.1 }", bed + "world.max_voices = 1"},
         }) {
        INFO(edit.first, " to ", edit.second);
        CHECK(worst_click_db([&](Sine wave) {
                  Studio studio(edit.first);
                  LiveRig rig(studio.sound("a.wav", {sine(wave)}).tone("b.wav", 250));
                  for (const std::string& scene : {edit.second, edit.first, edit.second, edit.first}) {
                      // The second follows while the first is still fading.
                      rig.run_sending(scene == edit.second ? 0.3 : 0.02,
                                      snapshot({R"("objects": [{"id": "car", "loop": "engine"}])"}));
                      studio.set_scene(scene);
                      REQUIRE(rig.tune(reload).done);
                  }
                  rig.run(0.2);
                  return rig.heard;
              }) < click_limit_db);
    }
}

TEST_CASE("a saved scene, mixer file or sound is heard within 300 ms, and the rest play on") {
    Studio studio("world.mixers = 'mix.txt'\nbed.kept.file = 'kept.wav'\nbed.a.file = 'sub/a.wav'");
    const auto mixers = [](double volume) {
        return fmt::format(
            R"("GROUPRULES" {{ "sub" "sub/" "" "" "" "" "50" "0" "0" "100" "40" }} "Default_Mix" {{ "sub" "{}" }})",
            volume);
    };
    studio.tone("kept.wav", 100, 3).tone("sub/a.wav", 300).file("mix.txt", mixers(1));
    LiveRig rig(studio);
    rig.run_sending(1, snapshot());
    studio.set_scene(contents_of(studio.scene()) + "\nbed.a.gain_db = -6");
    rig.run_sending(1, snapshot());
    studio.file("mix.txt", mixers(0.5));
    rig.run_sending(1, snapshot());
    replace_sound(studio, "sub/a.wav", sine({.hz = 500}));
    rig.run_sending(1, snapshot());

    CHECK(rig.heard.between(1.3, 2).gain_db(300) == Near{-6, 0.05});
    CHECK(rig.heard.between(2.3, 3).gain_db(300) == Near{-12, 0.05});
    CHECK(rig.heard.between(3.3, 4).gain_db(500) == Near{-12, 0.05});
    CHECK(rig.heard.between(3.3, 4).gain_db(300) < -80);
    // A restart would have turned its phase.
    CHECK(rig.heard.between(0.5, 4).gain_db(100) == Near{0, 0.01});
}

TEST_CASE("so are a clip added to a folder, and a file that the game or a soundscape has played") {
    ScapeStudio studio("s { playlooping { wave a.wav volume 1 } }",
                       "scatter.s = { clips = 'calls', every = 0.3, distance = 1 }");
    studio.tone("calls/1.wav", 1'000, 0.2).tone("shots/x.wav", 2'000, 0.3);
    LiveRig rig(studio);
    const std::string standing_in_it = snapshot({naming("soundscape", "s")});
    rig.run_sending(0.1, standing_in_it);
    rig.send_tcp(play("shots/x.wav"));
    rig.run_sending(0.9, standing_in_it);
    studio.tone("calls/2.wav", 3'000, 0.2);
    replace_sound(studio, "shots/x.wav", sine({.hz = 4'000, .seconds = 0.3}));
    replace_sound(studio, "a.wav", sine({.hz = 5'000}));
    rig.run_sending(0.3, standing_in_it);
    rig.send_tcp(play("shots/x.wav"));
    rig.run_sending(1, standing_in_it);
    for (const double hz : {3'000, 4'000, 5'000}) {
        CAPTURE(hz);
        CHECK(rig.heard.between(0, 1).gain_db(hz) < -50);
        CHECK(rig.heard.after(1.3).gain_db(hz) > -20);
    }
    CHECK(rig.heard.after(1.3).gain_db(2'000) < -50);
}

TEST_CASE("a broken edit leaves the old scene playing and shows the error, until it is mended") {
    Studio studio("bed.a.file = 'a.wav'\n");
    LiveRig rig(studio.tone("a.wav", 200));
    for (const auto& [scene, error] :
         {std::pair{"bed.a.file = 'a.wav'\nbed.a.gian_db = 1\n", "scene.toml:2:7"},
          {"", "it is empty"},
          {"# caf\xe9\n", "# caf?"},
          {"bed.a.file = 'later/b.wav'\n", "no such file"}}) {
        studio.set_scene(scene);
        rig.run_sending(0.5, snapshot());
        CHECK(contains(rig.status().load_error, error));
        CHECK(contains(rig.warnings.back(), "the previous scene is still playing"));
    }
    CHECK(rig.heard.after(0.1).gain_db(200) == Near{0, 0.01});

    studio.tone("later/b.wav", 300);
    rig.run_sending(1, snapshot());
    CHECK(rig.status().load_error == "");
    CHECK(rig.heard.after(2.5).gain_db(300) == Near{0, 0.01});
}

TEST_CASE("a sound that is half written, over the one being streamed, leaves that one playing") {
    Studio studio("bed.a.file = 'a.wav'");
    const std::string next = contents_of(studio.tone("a.wav", 700, 9) / "a.wav");
    LiveRig rig(studio.sound("a.wav", {sine({.seconds = 10})}));
    rig.run_sending(0.5, snapshot());
    studio.write("a.wav", next.substr(0, next.size() / 2));
    rig.run_sending(4, snapshot());
    CHECK(contains(rig.status().load_error, "a.wav"));
    CHECK(rig.heard.after(0.1).rms_db() == Near{rig.heard.between(0.1, 0.5).rms_db(), 0.5});
    CHECK(rig.heard.above(500).after(0.1).rms_db() < -70);
    rig.set("bed.a.gain_db", "-6");

    studio.write("a.wav", next);
    rig.run_sending(1, snapshot());
    CHECK(rig.heard.after(4.9).gain_db(700) == Near{-6, 0.01});
    CHECK(rig.heard.click_db() < click_limit_db);
}

TEST_CASE("a changed material is heard with no new rays, and a game's zone follows the zone it is like") {
    Studio studio(
        "zone.hut = { enabled = false, exterior_volume = 0.5 }\nbed.a = { file = 'a.wav', send = 0 }");
    LiveRig rig(studio.tone("a.wav", 200));
    rig.send_udp(snapshot({room("stone", {8, 6, 3})}));
    rig.send_tcp(zones(R"({"id": "mine", "like": "hut", "sphere": {"radius": 9}})"));
    rig.run_sending(1, snapshot());
    const double in_stone = rig.status().decay;
    rig.set("material.stone.absorption", "0.3");
    rig.set("zone.hut.exterior_volume", "0.25");
    rig.run_sending(1.5, snapshot());
    CHECK(rig.status().decay < in_stone / 5);
    CHECK(rig.status().decay > 0.2);
    CHECK(rig.status().zone == "mine");
    CHECK(rig.heard.gain_at(2.3) == Near{0.25, 0.01});
}

TEST_CASE("a script can set a value") {
    Studio studio("bed.a.file = 'a.wav'");
    const Take take =
        studio.tone("a.wav", 200)
            .render(standing().at(1, '{' + setting("bed.a.gain_db", "-6") + '}').at(1.5, R"({"save": {}})"),
                    2);
    CHECK(take.between(0.5, 1).gain_db(200) == Near{0, 0.01});
    CHECK(take.after(1.1).gain_db(200) == Near{-6, 0.01});
    CHECK(contains(take.warnings, "script.jsonl:3: refused a message: a script cannot save"));
    CHECK(contents_of(studio.scene()) == "bed.a.file = 'a.wav'");
}

}  // namespace
}  // namespace roomtone::test
