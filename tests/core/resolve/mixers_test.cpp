#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

constexpr std::string_view old_dialect = R"(
GROUPRULES
{
    "Dropship_Fly" "/combine_gunship/dropship_" ""    ""           "121" ""   "50" "0" "0" "100" "0"
    "Shouts"       ""                           "NPC" "CHAN_VOICE" ""    ""   "50" "0" "0" "100" "0"
    "Music"        "music/"                     ""    ""           ""    ""   "50" "0" "0" "100" "0" "snd_volume_music"
    "Quiet"        ""                           ""    ""           "0"   "70" "50" "0" "0" "100" "0"
    "All"          ""                           ""    ""           ""    ""   "50" "0" "0" "100" "0"
}
"Default_Mix"
{
    "Shouts" "0.5"
    "Music"  "0.81"
    "All"    "0.72"
}
"soundmixer_quiet_dropship"
{
    "Dropship_Fly" "0.40"
    "Quiet"        "0.1"
    "All"          "0.72"
})";

TEST_CASE("the quiet dropship is at 0.4 in its soundscape, and only if it is loud") {
    Studio studio("world = { mixers = 'm.txt', soundscapes = 's.txt' }");
    studio.file("m.txt", old_dialect)
        .file("s.txt", R"(dropship_area { "soundmixer" "soundmixer_quiet_dropship" } elsewhere { dsp 0 })")
        .tone("npc/combine_gunship/dropship_engine.wav", 200);
    const auto heard = [&](const char* soundscape, int level) {
        const std::string fly = play(R"(NPC\\Combine_Gunship\\dropship_engine.wav)",
                                     {fmt::format(R"("sound_level": {})", level)});
        return studio
            .render(standing({naming("soundscape", "dropship_area")})
                        .at(0.1, snapshot({naming("soundscape", soundscape)}))
                        .at(0.2, fly),
                    0.5)
            .gain_at(0.3);
    };
    CHECK(heard("dropship_area", 121) == Near{0.4, 0.002});
    CHECK(heard("dropship_area", 120) == Near{0.72, 0.002});
    CHECK(heard("dropship_area", 70) == Near{0.1, 0.002});
    CHECK(heard("elsewhere", 121) == Near{0.72, 0.002});
}

TEST_CASE("a game can ask which group a sound falls in, and status has every group's gain") {
    Studio studio("world.mixers = 'm.txt'");
    LiveRig rig(studio.file("m.txt", old_dialect));
    rig.run_sending(0.1, snapshot({entry("volumes", "SND_volume_music", 0.5)}));
    const auto ask = [&](std::string_view sound) {
        rig.send_tcp(fmt::format(R"({{"group_of": {{{}}}}})", sound));
        return rig.answers.back();
    };
    const Answer whisper = ask(R"("file": "a.wav", "sound_level": 60)");
    CHECK(whisper.groups == std::vector<std::string>{"Quiet", "All"});
    CHECK(whisper.group == "All");
    CHECK(whisper.gain == Near{0.72, 1e-6});
    CHECK(ask(R"("class": "npc_guard", "channel": "chan_voice")").group == "Shouts");
    CHECK(ask(R"("class": "npc_guard", "channel": "CHAN_VOICE2")").group == "All");
    CHECK(ask(R"("class": "player", "channel": "CHAN_VOICE")").group == "All");
    CHECK(ask(R"("file": "a.wav", "group": "music")").gain == Near{0.405, 1e-6});
    CHECK(contains(ask(R"("group": "jazz")").error, R"(no group "jazz")"));
    CHECK(rig.status().groups.size() == 5);
    CHECK(rig.status().groups.at("Music") == Near{0.405, 1e-6});
}

TEST_CASE("the mixer is the game's, or else the zone's, the soundscape's or the default") {
    Studio studio(R"(
        world.soundscapes = "s.txt"
        group.all.path = ""
        mixer = { Default_Mix.all = 0.9, scape.all = 0.7, zone.all = 0.5, game.all = 0.3, bare = {} }
        zone.a = { sphere = { center = [9, 0, 0], radius = 2 }, mixer = "zone" }
        bed.b.file = "a.wav")");
    studio.file("s.txt", "s { soundmixer scape }").tone("a.wav", 200);
    const auto heard = [&](Fields fields) { return studio.render(standing(fields), 0.3).gain_at(0.2); };
    CHECK(heard({}) == Near{0.9, 0.002});
    CHECK(heard({naming("soundscape", "s")}) == Near{0.7, 0.002});
    CHECK(heard({naming("soundscape", "s"), listener({9, 0, 0})}) == Near{0.5, 0.002});
    CHECK(heard({naming("mixer", "GAME"), listener({9, 0, 0})}) == Near{0.3, 0.002});
    CHECK(heard({naming("mixer", "bare")}) == Near{1, 0.002});
    CHECK(heard({entry("volumes", "all", 0.5)}) == Near{0.45, 0.002});

    const Take unknown = studio.render(standing({naming("mixer", "nope"), listener({9, 0, 0})}), 0.3);
    CHECK(unknown.gain_at(0.2) == Near{0.9, 0.002});
    CHECK(contains(unknown.warnings, "mixer.nope"));
}

TEST_CASE("level changes how far a sound reaches, and not how loud it is nearby") {
    Studio studio(R"(
        world.axes = "source"
        group.all.path = ""
        mixer.near.all.level = 0.8
        emitter.source = { file = "a.wav", position = [0, 0, 0], sound_level = 75 }
        emitter.ours = { file = "b.wav", position = [0, 0, 0], falloff = [1000, 2000] })");
    studio.tone("a.wav", 200).tone("b.wav", 400);
    const auto heard = [&](double units, const char* mixer) {
        return studio.render(standing({listener({units, 0, 0}), naming("mixer", mixer)}), 0.3);
    };
    CHECK(heard(200, "").gain_at(0.2) == Near{0.94, 0.005});
    CHECK(heard(1'000, "").gain_at(0.2) == Near{0.14, 0.005});
    CHECK(heard(1'000, "").gain_at(0.2, 400) == Near{1, 0.005});
    CHECK(heard(200, "near").gain_at(0.2) == Near{0.167, 0.005});
    CHECK(heard(400, "near").gain_at(0.2, 400) < 0.001);
    CHECK(heard(20, "near").gain_at(0.2) == Near{1, 0.005});
    CHECK(heard(20, "near").gain_at(0.2, 400) == Near{1, 0.005});
    CHECK(heard(9'000, "").peak_db() == silence_db);
}

TEST_CASE("dsp scales the reverb and leaves the dry sound") {
    Studio studio("world.reverb = 'chamber_large'\ngroup.all.path = ''\nmixer.half.all.dsp = 0.5");
    studio.sound("a.wav", {noise(0.005)});
    const Take full = studio.render(standing().at(0.1, play("a.wav")), 1);
    const Take half = studio.render(standing({naming("mixer", "half")}).at(0.1, play("a.wav")), 1);
    REQUIRE(full.after(0.2).rms_db() > -70);
    CHECK(half.after(0.2).rms_db() - full.after(0.2).rms_db() == Near{-6.02, 0.05});
    CHECK(half.between(0.1, 0.112) == full.between(0.1, 0.112));
}

TEST_CASE("muting a group silences every kind of sound, and its send") {
    const std::string desk =
        "world = { soundscapes = 's.txt', reverb = 'r' }\nreverb.r = { decay = 2, level_db = 0 "
        "}\ngroup.all.path = ''\nlayer.hush.all.mute = 1\n";
    const std::map<std::string, std::string> kinds{
        {"bed", "bed.b.file = 'a.wav'"},
        {"crowd", "crowd.c = { kind = 'pedestrian', tiers = [{ file = 'a.wav', fade_in = [0, 1] }] }"},
        {"emitter", "emitter.e = { file = 'a.wav', position = [0, 1, 0] }"},
        {"loop", ""},
        {"random", ""},
        {"play", ""}};
    for (const auto& entry_of_kind : kinds) {
        const std::string& kind = entry_of_kind.first;
        CAPTURE(kind);
        const auto render = [&](double muted_at, std::string_view reverb) {
            Studio studio(desk + entry_of_kind.second +
                          "\nzone.z = { sphere = { center = [0, 0, 0], radius = 9 }, reverb = '" +
                          std::string(reverb) + "' }");
            studio.tone("a.wav", 200, 3)
                .file("s.txt",
                      "loop { playlooping { wave a.wav volume 0.1 } } random { playrandom { time 0.4 volume "
                      "0.2 rndwave { wave a.wav } } }");
            const std::string scape = naming("soundscape", kind == "loop" || kind == "random" ? kind : "");
            Script script = standing({scape, panicking(5)})
                                .at(muted_at, snapshot({scape, panicking(5), entry("layers", "hush", 1)}));
            return studio.render(kind == "play" ? script.at(0, play("a.wav")) : script, 2.5);
        };
        CHECK(render(0, "r").peak_db() == silence_db);

        const Take dry = render(0.5, "off");
        REQUIRE(dry.between(0.4, 0.5).rms_db() > -40);
        CHECK(dry.after(0.55).peak_db() == silence_db);
        CHECK(dry.click_db() < click_limit_db);
        // With nothing more sent, the tail falls at the room's own rate.
        const Take wet = render(0.5, "r");
        CHECK(wet.between(0.6, 1.1).rms_db() - wet.between(2, 2.5).rms_db() == Near{42, 6});
    }
}

TEST_CASE("a thousand groups with 200-character names work") {
    const auto name = [](int i) { return fmt::format("{:_<200}", i); };
    std::string rules;
    std::string rows;
    for (int i = 0; i < 1'000; ++i) {
        rules += fmt::format("{} s{}.wav \"\" \"\" \"\" \"\" 50 0 0 100 0\n", name(i), i);
        rows += fmt::format("{} {}\n", name(i), i / 2'000.0);
    }
    Studio studio("world.mixers = 'm.txt'\nbed.b.file = 's999.wav'");
    studio.tone("s999.wav", 200)
        .file("m.txt", fmt::format("MixGroups {{\n{}}} SoundMixers {{ {} {{\n{}}} }}", rules, name(7), rows));
    CHECK(studio.diagnostics() == "");
    const Take take = studio.render(standing({naming("mixer", name(7))}), 0.3);
    CHECK(take.gain_at(0.2) == Near{0.4995, 0.002});
    CHECK(take.status().groups.at(name(500)) == 0.25);
}

TEST_CASE(
    "a group that the mixer leaves out has the gain of the one that controls its sounds, and the player's") {
    Studio studio("world.mixers = 'm.txt'\nbed.b.file = 'music/a.wav'");
    const Take take =
        studio.file("m.txt", old_dialect)
            .tone("music/a.wav", 200)
            .render(standing({naming("mixer", "soundmixer_quiet_dropship"), entry("volumes", "Music", 0.5)}),
                    0.3);
    CHECK(take.gain_at(0.2) == Near{0.36, 0.002});
    CHECK(take.status().groups.at("Music") == Near{0.36, 1e-6});
}

TEST_CASE("a mixer can solo or mute several groups at once, wholly or in part") {
    Studio studio(R"(
        group = { a.path = "a.", b.path = "b.", c.path = "c." }
        mixer.solos = { a.solo = 1, b.solo = 1 }
        mixer.partly = { a.solo = 0.8, b.solo = 0.3 }
        mixer.mutes = { a.mute = 1, b.mute = 0.25 }
        bed = { a.file = "a.wav", b.file = "b.wav", c.file = "c.wav" })");
    studio.tone("a.wav", 200).tone("b.wav", 400).tone("c.wav", 600);
    for (const auto& [mixer, gains] : {std::pair{"solos", std::array{1.0, 1.0, 0.0}},
                                       {"partly", {1, 0.5, 0.2}},
                                       {"mutes", {0, 0.75, 1}}}) {
        const Take take = studio.render(standing({naming("mixer", mixer)}), 0.3);
        for (std::size_t i = 0; i < gains.size(); ++i) {
            CHECK(take.gain_at(0.2, 200.0 * static_cast<double>(i + 1)) == Near{gains[i], 0.002});
        }
    }
}

}  // namespace
}  // namespace roomtone::test
