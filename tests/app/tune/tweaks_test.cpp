#include <set>

#include <doctest/doctest.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view save = R"("save": {})";
constexpr std::string_view undo = R"("undo": {})";
const std::string written =
    "# The park.\n[bed.a]\nfile = \"a.wav\"\ngain_db = -3.0   # not too loud\n\n[bed.b]\nfile = \"a.wav\"\n";

struct Park : Studio {
    Park() : Studio(written) { tone("a.wav", 200).tone("other take.wav", 300); }
};

std::string value_of(LiveRig& rig, const std::string& path) {
    return rig.tune(R"("get": {)" + naming("path", path) + '}').settings.at(path);
}

std::string with(std::string text, const std::string& old, const std::string& replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

TEST_CASE("a saved tweak changes its value and nothing else, and keeps the file's mode and links") {
    const Park park;
    fs::rename(park.scene(), park / "real.toml");
    fs::create_symlink("real.toml", park.scene());
    fs::permissions(park / "real.toml", fs::perms{0640});
    LiveRig rig(park);
    rig.set("bed.a.gain_db", "-6");
    CHECK(rig.status().unsaved == 1);
    CHECK(contents_of(park.scene()) == written);
    CHECK(contains(rig.tune(save).said, "saved 1 tweak"));
    CHECK(contents_of(park / "real.toml") == with(written, "-3.0", "-6"));
    CHECK(fs::status(park.scene()).permissions() == fs::perms{0640});
    CHECK(rig.status().unsaved == 0);

    REQUIRE(rig.tune(undo).done);
    fs::permissions(park / "real.toml", fs::perms{0440});
    CHECK(contains(rig.tune(save).error, "read-only"));
    fs::permissions(park / "real.toml", fs::perms{0640});
    REQUIRE(rig.tune(save).done);
    CHECK(contents_of(park.scene()) == written);
}

TEST_CASE("get and list give values whether or not they are written, and name a slip") {
    const Park park;
    LiveRig rig(park);
    rig.set("bed.b.when", R"({ "var.rain" = [[0, 1], [1, 0.5]] })");
    rig.set("bed.b.file", "other take.wav");
    CHECK(value_of(rig, "bed.a.gain_db") == "-3");
    CHECK(value_of(rig, "bed.a.pitch") == "1");
    CHECK(value_of(rig, "bed.b.when") == R"({ "var.rain" = [[0, 1], [1, 0.5]] })");
    CHECK(value_of(rig, "bed.b.file") == R"("other take.wav")");
    CHECK(contains(rig.tune(R"("get": {"path": "bed.a.gian_db"})").error, R"(did you mean "bed.a.gain_db")"));
    CHECK(contains(rig.tune(setting("bed.a.gian_db", "1")).error, R"(did you mean "gain_db")"));
    CHECK(contains(rig.tune(setting("bed.a.gain_db", "900")).error, "from -200 to 40"));
    CHECK(contains(rig.tune(setting("bed.a.gain_db", "1\n[bed.c]\nfile = 'a.wav'")).error, "needs a number"));
    CHECK(rig.status().unsaved == 2);
}

TEST_CASE("every setting that is listed can be set to the value that it is listed with") {
    Studio city;
    city.numbered_city().set_scene(contents_of(city.scene()) + R"(
        [group."a b"]
        [layer.l]
        "a b" = 0.5
        [space.s]
        size = [4, 3]
        range = 2
        [signal."var.rain"]
        rise = 3
        [scatter.s]
        clips = "horn.wav"
        every = 2)");
    LiveRig rig(city);
    const auto all = rig.tune(R"("list": {})").settings;
    REQUIRE(all.size() > 400);
    std::set<std::string> tried;
    for (const auto& [path, value] : all) {
        CAPTURE(path);
        if (tried.insert(path.substr(0, path.find('.')) + path.substr(path.rfind('.'))).second) {
            CHECK(rig.tune(setting(path, value)).error == "");
        }
    }
    const Answer after = rig.tune(R"("list": {})");
    for (const auto& [path, value] : after.settings) {
        CAPTURE(path);
        CHECK(value == all.at(path));
    }
}

TEST_CASE("undo takes back one set, or one whole drag, and revert can be undone") {
    const Park park;
    LiveRig rig(park);
    rig.set("bed.b.send", "0.5");
    rig.set("bed.a.gain_db", "-4");
    for (const char* const value : {"-5", "-6"}) {
        rig.tune(R"("set": {"path": "bed.a.gain_db", "continues": true, )" + naming("value", value) + '}');
    }
    REQUIRE(rig.tune(R"("revert": {})").done);
    CHECK(value_of(rig, "bed.a.gain_db") == "-3");
    rig.tune(undo);
    rig.tune(undo);
    CHECK(value_of(rig, "bed.a.gain_db") == "-6");
    rig.tune(undo);
    CHECK(value_of(rig, "bed.a.gain_db") == "-3");
    CHECK(value_of(rig, "bed.b.send") == "0.5");
    rig.tune(undo);
    CHECK(rig.status().unsaved == 0);
    CHECK(rig.tune(undo).error == "there is nothing to undo");
}

TEST_CASE("save refuses to overwrite a newer edit, and keeps both once that has loaded") {
    Park park;
    LiveRig rig(park);
    rig.set("bed.a.gain_db", "-6");
    for (const std::string& edit : {written + "pitch = ", written + "pitch = 2\n"}) {
        park.set_scene(edit);
        CHECK(contains(rig.tune(save).error, "has been edited"));
        CHECK(contents_of(park.scene()) == edit);
        rig.run(0.2);
    }
    REQUIRE(rig.tune(save).done);
    CHECK(contents_of(park.scene()) == with(written, "-3.0", "-6") + "pitch = 2\n");
}

TEST_CASE("the file wins over a tweak of the same value, and a tweak of what it lacks waits") {
    Park park;
    LiveRig rig(park);
    rig.set("bed.a.gain_db", "-6");
    rig.set("bed.b.send", "0.5");
    const std::string edited = with(written, "-3.0", "-9");
    park.set_scene(edited.substr(0, edited.find("[bed.b]")));
    rig.run(0.2);
    CHECK(rig.status().load_error == "");
    CHECK(value_of(rig, "bed.a.gain_db") == "-9");
    REQUIRE(rig.warnings.size() == 2);
    CHECK(contains(rig.warnings[0], "the unsaved bed.a.gain_db = -6 is dropped"));
    CHECK(contains(rig.warnings[1], "set aside"));

    park.set_scene(edited);
    rig.run(0.2);
    CHECK(value_of(rig, "bed.b.send") == "0.5");
    rig.tune(undo);
    CHECK(value_of(rig, "bed.a.gain_db") == "-6");
}

TEST_CASE("a tweak outlasts a reformatted file, and follows its tier when another is put before it") {
    const std::string tier = "{ file = 'a.wav', fade_in = [5, 9] }]";
    Studio studio("[crowd.c]\nkind = 'a'\nwhen = { height = [[0,1],[9,0]] }\ntiers = [" + tier);
    LiveRig rig(studio.tone("a.wav", 200));
    rig.set("crowd.c.when", ".5");
    rig.set("crowd.c.tiers[1].gain_db", "-9");
    studio.set_scene(
        "[crowd.c]\nkind = 'a'\nwhen = { height = [[0, 1.0], [9, 0]] }\ntiers = [{ file = 'a.wav', fade_in = "
        "[1, 2] }, " +
        tier);
    rig.run(0.2);
    CHECK(value_of(rig, "crowd.c.when") == "0.5");
    CHECK(value_of(rig, "crowd.c.tiers[1].gain_db") == "0");
    CHECK(value_of(rig, "crowd.c.tiers[2].gain_db") == "-9");
    CHECK(rig.warnings.empty());
}

TEST_CASE("a tweak that names a sound which has gone is set aside, and the rest can be saved") {
    const Park park;
    LiveRig rig(park);
    rig.set("bed.b.file", "other take.wav");
    rig.set("bed.a.gain_db", "-6");
    fs::remove(park / "other take.wav");
    rig.run(0.2);
    CHECK(rig.status().load_error == "");
    CHECK(contains(rig.tune(save).said, "other take.wav"));
    CHECK(contents_of(park.scene()) == with(written, "-3.0", "-6"));
}

TEST_CASE("a new sound comes back whole after a revert, and a mistyped unset is refused") {
    const Park park;
    LiveRig rig(park);
    rig.set("bed.n.file", "other take.wav");
    rig.set("bed.n.gain_db", "-9");
    rig.set("bed.n.file", "a.wav");
    rig.tune(R"("revert": {})");
    rig.tune(undo);
    rig.tune(undo);
    CHECK(value_of(rig, "bed.n.gain_db") == "-9");
    CHECK(contains(rig.tune(setting("bed.a.gian_db", "")).error, "nothing written"));
}

TEST_CASE("undo remembers 1,000 steps, whichever command added them") {
    const Studio studio("signal.a.default = 0\n");
    LiveRig rig(studio);
    for (int step = 1; step <= 1'000; ++step) {
        rig.set("signal.a.default", std::to_string(step));
    }
    rig.tune(R"("revert": {})");
    rig.set("signal.a.default", "-1");
    int undone = 0;
    while (rig.tune(R"("undo": {})").done) {
        ++undone;
    }
    CHECK(undone == 1'000);
    CHECK(value_of(rig, "signal.a.default") == "2");
}

TEST_CASE("unsaved tweaks outlast the daemon, and two daemons keep theirs apart") {
    const Park park;
    {
        LiveRig first(park);
        LiveRig second(park);
        first.set("bed.a.gain_db", "-6");
        second.set("bed.a.gain_db", "-9");
    }
    {
        LiveRig first(park);
        LiveRig second(park);
        CHECK(value_of(first, "bed.a.gain_db") == "-6");
        CHECK(value_of(second, "bed.a.gain_db") == "-9");
        first.run_sending(0.2, snapshot());
        CHECK(first.status().gains.at("bed.a") == Near{0.501, 0.001});
        first.tune(R"("revert": {})");
        second.tune(R"("revert": {})");
    }
    CHECK(LiveRig(park).status().unsaved == 0);
}

TEST_CASE("a fader on a row of one of Source's files leaves the rest of the row as it is") {
    Studio studio("[world]\nmixers = 'mix.txt'\n");
    studio.file("mix.txt", R"("MixGroups" { "A.b" "x" "" "" "" "" "50" "0" "0" "100" "40" }
                              "SoundMixers" { "Default_Mix" { "A.b" "0.7" "0.9" "0.8" "0" "0" } })");
    LiveRig rig(studio);
    rig.set(R"(mixer.Default_Mix."A.b".volume)", "0.25");
    rig.set(R"(mixer.Default_Mix."A.b".mute)", "0.5");
    CHECK(rig.tune(R"("list": {"path": "mixer."})").settings.at(R"(mixer.Default_Mix."A.b".dsp)") == "0.8");
    rig.tune(save);
    CHECK(contents_of(studio.scene()) ==
          "[world]\nmixers = 'mix.txt'\n\n[mixer.Default_Mix]\n\"A.b\" = { volume = 0.25, mute = 0.5 }\n");
}

TEST_CASE("no set can have a file read that is outside the sound folder") {
    Studio studio("[world]\nsounds = 'sounds'\n[bed.a]\nfile = 'a.wav'\n");
    studio.tone("sounds/a.wav", 200).tone("secret.wav", 300);
    fs::create_symlink("../secret.wav", studio / "sounds/link.wav");
    LiveRig rig(studio);
    for (const auto& [path, value] : std::vector<std::pair<std::string, std::string>>{
             {"bed.a.file", "../secret.wav"},
             {"bed.a.file", "..\\SECRET.wav"},
             {"bed.a.file", studio / "secret.wav"},
             {"bed.a.file", "link.wav"},
             {"bed.b", "{ file = '../secret.wav' }"},
             {"scatter.s", "{ every = 1, clips = [{ file = '..' }] }"},
         }) {
        CAPTURE(value);
        CHECK(contains(rig.tune(setting(path, value)).error, "outside the scene's sound folder"));
    }
    for (const auto& [path, value] : {std::pair{"world.sounds", "."},
                                      {"world.sounds", ""},
                                      {"world", "{ max_voices = 9 }"},
                                      {"world.mixers", "../x.txt"},
                                      {"world.game", "/"}}) {
        CHECK(contains(rig.tune(setting(path, value)).error, "can only be changed in the scene's file"));
    }
    CHECK(rig.status().unsaved == 0);
}

}  // namespace
}  // namespace roomtone::test
