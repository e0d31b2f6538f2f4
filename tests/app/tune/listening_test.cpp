#include <doctest/doctest.h>

#include "support/busy_studio.h"

namespace roomtone::test {
namespace {

std::string hold(std::string_view kind, std::string_view name, double value = 0, bool release = false) {
    return fmt::format(R"("hold": {{"kind": "{}", "name": "{}", "value": {}, "release": {}}})", kind, name,
                       value, release);
}

Answer explain(LiveRig& rig, const std::string& sound) {
    return rig.tune(R"("explain": {)" + naming("path", sound) + '}');
}

struct Square : Studio {
    Square()
        : Studio(R"(
        branch = [{ name = "high", share = { height = [[0, 0], [10, 1]] } }, { name = "low" }]
        group.talk = {}
        mixer.quiet.talk = 0.5
        layer.far.talk = 0.25
        bed.wind = { file = "100.wav", branch = "low" }
        bed.rain = { file = "200.wav", when = { "var.rain" = [[0, 0], [1, 1]] } }
        emitter.radio = { file = "300.wav", position = [0, 1, 0], group = "talk", falloff = [2, 30] }
        crowd.fans = { kind = "fan", distant_hz = 20000, tiers = [{ file = "400.wav", fade_in = [3, 10] }] })") {
        for (const int hz : {100, 200, 300, 400}) {
            sound(std::to_string(hz) + ".wav", {sine({.hz = static_cast<double>(hz), .peak = 0.1})});
        }
    }
};

TEST_CASE("solo, mute, mixer, layer and pin are heard, last through a reload, and are never saved") {
    const Square square;
    LiveRig rig(square);
    const auto gains_after = [&](std::string_view command) {
        REQUIRE(rig.tune(command).error == "");
        rig.run_sending(1.5, snapshot());
        std::vector<double> gains;
        for (const double hz : {100, 200, 300, 400}) {
            const double db = rig.heard.after(rig.heard.seconds() - 0.2).gain_db(hz, 0.1);
            gains.push_back(std::round(std::pow(10, db / 20) * 20) / 20);
        }
        return gains;
    };
    using Gains = std::vector<double>;
    CHECK(gains_after(hold("pin", "var.rain", 0.5)) == Gains{1, 0.5, 1, 0});
    CHECK(gains_after(hold("pin", "count.fan", 20)) == Gains{1, 0.5, 1, 1});
    CHECK(gains_after(hold("mute", "branch.low")) == Gains{0, 0.5, 1, 1});
    CHECK(gains_after(hold("solo", "rain")) == Gains{0, 0.5, 0, 0});
    CHECK(gains_after(hold("solo", "talk")) == Gains{0, 0.5, 1, 0});
    CHECK(gains_after(hold("mixer", "quiet")) == Gains{0, 0.5, 0.5, 0});
    CHECK(gains_after(hold("layer", "far", 0.8)) == Gains{0, 0.5, 0.2, 0});
    CHECK(gains_after(R"("reload": {})") == Gains{0, 0.5, 0.2, 0});
    CHECK(gains_after(hold("solo", "", 0, true)) == Gains{0, 0.5, 0.2, 1});
    CHECK(rig.tune(R"("save": {})").said == "there is nothing to save");
    CHECK(gains_after(hold("", "", 0, true)) == Gains{1, 0, 1, 0});
    CHECK(rig.heard.click_db() < click_limit_db);

    CHECK(contains(rig.tune(hold("mute", "bed.wnid")).error, R"(did you mean "bed.wind")"));
    CHECK(contains(rig.tune(hold("layer", "far", 2)).error, "from 0 to 1"));
}

TEST_CASE("explain names the condition that silences a sound, and its value") {
    const Square square;
    LiveRig rig(square);
    rig.run(0.1);
    CHECK(explain(rig, "wind").silenced_by == "game: no game is sending snapshots");
    rig.run_sending(2, snapshot({listener({0, 41, 0}), R"("height": 12)", crowd("fan", "", 2, {1, 0, 0})}));
    CHECK(explain(rig, "bed.wind").silenced_by ==
          "branch.low: its share is 1; high first takes 1, as height is 12");
    CHECK(explain(rig, "rain").silenced_by == "when: var.rain is 0");
    CHECK(explain(rig, "radio").silenced_by == "distance: it is 40 away, and fades from 2 to 30");
    CHECK(
        contains(explain(rig, "fans").silenced_by, "2 are counted within 60, and it comes in from 3 to 10"));

    rig.tune(hold("solo", "rain"));
    rig.run_sending(1, snapshot());
    CHECK(explain(rig, "radio").silenced_by == "solo: something else is soloed");
}

TEST_CASE("the factors that explain gives multiply to the gain that is played") {
    const BusyStudio studio;
    LiveRig rig(studio);
    int frame = 0;
    int audible = 0;
    for (int step = 0; step < 20; ++step) {
        rig.run(0.17, [&] { BusyStudio::play_frame(rig, frame++); });
        for (const auto& [sound, stem] :
             {std::pair{"bed.wind", ""}, {"bed.hiss", ""}, {"crowd.c", ".tiers[1]"}, {"emitter.e", ""}}) {
            INFO(sound, " at step ", step);
            const Answer answer = explain(rig, sound);
            CHECK(answer.gain == Near{rig.status().gains.at(std::string(sound) + stem), 1e-4});
            CHECK_FALSE(answer.factors.contains("voices"));
            audible += answer.gain > 0.01 ? 1 : 0;
        }
    }
    CHECK(audible > 50);
}

TEST_CASE("explain counts the distance of a swarm's and a scatter's calls") {
    for (const char* const scene : {"swarm.s = { kind = 'a', clips = 'call.wav', rate = 0.3, burst = 0, "
                                    "falloff = [2, 40], distant_hz = 20000 }",
                                    "scatter.s = { clips = 'call.wav', every = 1, distance = [6, 6], height "
                                    "= [8, 8], falloff = [2, 40] }"}) {
        Studio studio(scene);
        LiveRig rig(studio.tone("call.wav", 200, 0.3));
        rig.run_sending(8, snapshot({crowd("a", "", 1, {0, 10, 0})}));
        double loudest = silence_db;
        for (int tenth = 0; tenth < 79; ++tenth) {
            loudest = std::max(loudest, rig.heard.between(tenth / 10.0, (tenth + 1) / 10.0).gain_db(200));
        }
        const Answer answer = explain(rig, "s");
        CHECK(loudest < -12);
        CHECK(amplitude_db(answer.gain) == Near{loudest, 0.3});
        CHECK(contains(answer.reasons.at("distance"), "from 10 to 10 away"));
    }
}

TEST_CASE("the history names the file and the rule of each one-shot") {
    Studio studio(
        "scatter.owls = { clips = 'owl.wav', every = 1 }\nswarm.s = { kind = 'a', clips = 'owl.wav', rate = "
        "9 }");
    LiveRig rig(studio.tone("owl.wav", 300, 0.1).tone("door.wav", 400, 0.1));
    const std::string among_a_crowd = snapshot({crowd("a", "", 9, {})});
    rig.run_sending(1, among_a_crowd);
    rig.send_tcp(play("door.wav"));
    rig.run_sending(0.1, among_a_crowd);
    rig.set("scatter.owls.gain_db", "-3");
    rig.run_sending(0.9, among_a_crowd);
    CHECK(rig.tune(R"("history": {})").history ==
          std::vector<std::string>{"0.5 scatter.owls owl.wav", "1.0  door.wav", "1.5 scatter.owls owl.wav"});
}

TEST_CASE("a capture is the very samples that were played") {
    const BusyStudio studio;
    LiveRig rig(studio);
    rig.blocks_per_tick = 4;
    int frame = 0;
    rig.tune(R"("subscribe": {"capture": true, "monitor": true})");
    rig.run(1, [&] { BusyStudio::play_frame(rig, frame++); });
    std::size_t compared = 0;
    for (const Answer& answer : rig.answers) {
        for (std::size_t i = 0; i < answer.samples.size(); ++i) {
            compared +=
                answer.samples[i] == rig.heard.channels[i % 4].at(answer.first_frame + i / 4) ? 1 : 1'000'000;
        }
    }
    REQUIRE(rig.heard.rms_db() > -30);
    CHECK(compared > 4 * 45'000);
    CHECK(compared <= 4 * 48'128);
}

TEST_CASE("the history keeps the last 200 one-shots, oldest first") {
    Studio studio("scatter.owls = { clips = 'owl.wav', every = 0.02 }");
    LiveRig rig(studio.tone("owl.wav", 300, 0.02));
    rig.run_sending(6, snapshot());
    const std::vector<std::string> history = rig.tune(R"("history": {})").history;
    REQUIRE(history.size() == 200);
    CHECK(history.front() == "2.0 scatter.owls owl.wav");
    CHECK(history.back() == "6.0 scatter.owls owl.wav");
}

}  // namespace
}  // namespace roomtone::test
