#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/live_rig.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;
using Values = std::map<std::string, double>;

const std::string door = R"(bed.a = { file = 'a.wav', when.var.door = [[0, 0], [1, 1]] }
                            signal.var.door = { rise = 0, fall = 0, default = 0.1 }
                            event.bell.clips = 'bell.wav'
                            )";

struct Hall : Studio {
    explicit Hall(const std::string& more = "alone.listener = [0, 0, 0]") : Studio(door + more) {
        tone("a.wav", 200).tone("bell.wav", 300);
    }
};

std::string lasting(std::string_view name, double value, std::string_view envelope = R"("id": 1)") {
    return fmt::format(R"({{{}, "variables": {{"set": {{"{}": {}}}}}}})", envelope, name, value);
}

/// The gain of the bed that follows the door, a moment later.
double heard(LiveRig& rig) {
    rig.run(0.2);
    return rig.heard.gain_at(rig.heard.seconds() - 0.05);
}

TEST_CASE("a lasting variable outlasts its sender and a reload, shows, and can be cleared") {
    Hall hall;
    LiveRig rig(hall);
    rig.send_tcp(lasting("door", 0.5), 7);
    CHECK(rig.answers.back().said == "var.door is set to 0.5");
    rig.part_with(7);
    rig.run(3);
    hall.set_scene(contents_of(hall.scene()) + "\nbed.b.file = 'bell.wav'");
    rig.run(0.5);
    REQUIRE(rig.status().gains.contains("bed.b"));
    CHECK(rig.heard.between(1, 3.5).gain_db(200) == Near{-6.02, 0.05});
    CHECK(rig.status().variables == Values{{"door", 0.5}});
    CHECK(rig.status().games.empty());
    CHECK(rig.tune(R"("explain": {"path": "a"})").reasons.at("when") ==
          "var.door is 0.5 (a lasting variable)");

    rig.send_tcp(lasting("dor", 1));
    CHECK(contains(rig.answers.back().said, "the scene does not use it"));
    rig.send_tcp(R"({"variables": {"clear": ["door"]}})");
    CHECK(heard(rig) == Near{0.1, 0.005});
    CHECK(rig.status().variables == Values{{"dor", 1}});
    rig.send_tcp(R"({"variables": {"clear_all": true}})");
    CHECK(rig.status().variables.empty());
}

TEST_CASE("a game beats a lasting variable, which beats a held state, the script and the clock") {
    Hall hall("alone = { script = 'day.jsonl', loop = 99, hold = true }\nclock.door = '0-24'");
    hall.file("day.jsonl", Script{}.at(0.25, snapshot({variable("door", 0.2)})).text);
    LiveRig rig(hall);
    CHECK(heard(rig) == Near{1, 0.005});
    CHECK(heard(rig) == Near{0.2, 0.005});
    rig.send_tcp(lasting("door", 0.4));
    CHECK(heard(rig) == Near{0.4, 0.005});
    rig.send_udp(snapshot());
    CHECK(heard(rig) == Near{0.4, 0.005});
    rig.send_udp(snapshot({variable("door", 0.6)}));
    rig.send_tcp(lasting("door", 0.3));
    CHECK(heard(rig) == Near{0.6, 0.005});
    rig.run(2);
    CHECK(heard(rig) == Near{0.3, 0.005});
    rig.send_tcp(R"({"variables": {"clear_all": true}})");
    CHECK(heard(rig) == Near{0.6, 0.005});
}

TEST_CASE("a sensor neither starts a silent scene nor keeps a dead game alive") {
    const Hall hall("");
    LiveRig rig(hall);
    int count = 0;
    const auto sense = [&] {
        rig.send_tcp(lasting("door", ++count % 2 == 0 ? 1 : 0.9));
        rig.send_tcp(fire("bell"));
    };
    rig.run(0.5, sense);
    CHECK(rig.heard.peak_db() == silence_db);
    rig.send_udp(snapshot());
    rig.run(3.5, sense);
    CHECK(rig.heard.between(1, 2).rms_db() > -30);
    CHECK(rig.heard.after(3.6).peak_db() == silence_db);
    CHECK(rig.status().voices == 0);
}

TEST_CASE("a sensor fires events with no game, and from another host needs the game's token") {
    const Hall hall;
    LiveRig rig(hall);
    rig.run(0.1);
    rig.send_tcp(fire("bell"));
    rig.send_tcp(lasting("door", 1), 1, "192.0.2.7");
    CHECK(contains(rig.answers.back().error, "token"));
    CHECK(heard(rig) == Near{0.1, 0.005});
    CHECK(rig.heard.gain_at(0.25, 300) > 0.5);
    rig.send_tcp(lasting("door", 1, naming("token", LiveRig::game_token)), 2, "192.0.2.7");
    CHECK(heard(rig) == Near{1, 0.005});
}

TEST_CASE("a change past the limit, or with a bad value, is refused whole") {
    const Hall hall;
    LiveRig rig(hall);
    std::string many = R"("v0": 0)";
    for (int i = 1; i < 1'024; ++i) {
        many += fmt::format(R"(, "v{}": 1)", i);
    }
    rig.send_tcp(R"({"variables": {"set": {)" + many + "}}}");
    const Values before = rig.status().variables;
    REQUIRE(before.size() == 1'024);
    for (const auto& [changes, reason] :
         {std::pair{R"({"set": {"v0": 5, "more": 1}})", "the limit is 1024"},
          {R"({"set": {"v0": "NaN"}, "clear_all": true})", "variables.set.v0"},
          {R"({"set": {"": 1}, "clear": ["v1"]})", "no name"}}) {
        rig.send_tcp(fmt::format(R"({{"variables": {}}})", changes));
        CHECK(contains(rig.answers.back().error, reason));
    }
    CHECK(rig.status().variables == before);
    rig.send_tcp(R"({"variables": {"set": {"more": 1}, "clear": ["v0"]}})");
    CHECK(rig.status().variables.contains("more"));
}

TEST_CASE("lasting variables outlast a daemon that is cut off, but for a busy sensor's last 10 s") {
    const Hall hall;
    for (const auto& [seconds, kept] : {std::pair{5.0, 0.5}, {10.1, 0.7}}) {
        {
            LiveRig rig(hall);
            rig.send_tcp(lasting("door", 0.5));
            rig.run(0.1);
            rig.send_tcp(lasting("door", 0.7));
            rig.run(seconds);
            rig.send_tcp(lasting("door", 0.9));
        }
        LiveRig next(hall);
        CHECK(heard(next) == Near{kept, 0.005});
        next.send_tcp(R"({"variables": {"clear_all": true}})");
        next.run(0.1);
    }
    CHECK(LiveRig(hall).status().variables.empty());
}

TEST_CASE("a store of variables that cannot be written or read is a warning, and the sound goes on") {
    Hall hall;
    hall.file("variables", "in the way");
    {
        LiveRig rig(hall);
        rig.send_tcp(lasting("door", 1));
        rig.run(11);
        REQUIRE(rig.warnings.size() == 1);
        CHECK(contains(rig.warnings.front(), "a restart would lose the lasting variables"));
        fs::remove(hall / "variables");
        rig.run(10);
    }
    CHECK(LiveRig(hall).status().variables == Values{{"door", 1}});

    hall.file(fs::directory_iterator(hall / "variables")->path().string(), R"({"variables": {"se)");
    LiveRig rig(hall);
    CHECK(heard(rig) == Near{0.1, 0.005});
    CHECK(contains(rig.warnings.at(0), "must be set again"));
}

TEST_CASE("a script sets lasting variables, with or without a game of its own") {
    for (Script script : {Script{}, standing()}) {
        const Take take = Hall().render(script.at(0.5, lasting("door", 1)), 1);
        CHECK(take.gain_at(0.4) == Near{0.1, 0.005});
        CHECK(take.gain_at(0.6) == Near{1, 0.005});
    }
}

TEST_CASE("a subscriber is warned of an unused name when the game or the scene brings it up, and only once") {
    Hall hall("");
    LiveRig rig(hall);
    rig.send_tcp(R"({"subscribe": {"warnings": true}})");
    rig.run_sending(0.2, snapshot({variable("door", 1)}));
    CHECK(rig.answers.empty());
    rig.run_sending(0.2, snapshot({variable("gate", 1)}));
    rig.run_sending(0.2, snapshot({variable("door", 1)}));
    hall.set_scene("bed.a.file = 'a.wav'");
    rig.run(0.5);
    REQUIRE(rig.answers.size() == 2);
    CHECK(rig.answers[0].warning == "var.gate");
    CHECK(rig.answers[1].warning == "var.door");
}

}  // namespace
}  // namespace roomtone::test
