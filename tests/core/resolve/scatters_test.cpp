#include <map>
#include <span>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/live_rig.h"
#include "support/onsets.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

/// Each clip is a short tone, known by its pitch.
Studio& with_clips(Studio& studio, int count) {
    for (int i = 0; i < count; ++i) {
        studio.tone(fmt::format("birds/{}.wav", i), 500 + 250 * i, 0.03);
    }
    return studio;
}

std::vector<int> clips_heard(const Take& take, int count) {
    std::vector<int> heard;
    for (const double time : onsets(take.between(0, take.seconds() - 0.05))) {
        std::map<double, int> by_level;
        for (int i = 0; i < count; ++i) {
            by_level[take.between(time + 0.008, time + 0.03).gain_db(500 + 250 * i)] = i;
        }
        heard.push_back(by_level.rbegin()->second);
    }
    return heard;
}

TEST_CASE("with 8 clips none returns within 3 picks and each gets its share, and pools of 1 and 2 work") {
    for (const int count : {8, 2, 1}) {
        CAPTURE(count);
        Studio studio("scatter.s = { clips = 'birds', every = 0.06, distance = 1 }");
        with_clips(studio, count).file("birds/._0.wav", "junk").file("birds/0.wav.meta", "junk");
        const std::vector<int> heard = clips_heard(studio.render(standing(), 24.05), count);
        REQUIRE(heard.size() == 400);
        for (std::size_t i = 3; i < heard.size(); ++i) {
            const std::size_t apart = std::min(count - 1, 3);
            CHECK(!std::ranges::contains(std::span(heard).subspan(i - apart, apart), heard[i]));
        }
        for (int clip = 0; clip < count; ++clip) {
            CHECK(static_cast<double>(std::ranges::count(heard, clip)) == Near{400.0 / count, 4});
        }
    }
}

TEST_CASE("weights set the clips' shares") {
    Studio studio(
        "scatter.s = { clips = [{ file = 'birds/0.wav', weight = 6 }, 'birds/1.wav', 'birds/2.wav'], every = "
        "0.06, distance = 1 }");
    const std::vector<int> heard = clips_heard(with_clips(studio, 3).render(standing(), 12.05), 3);
    CHECK(static_cast<double>(std::ranges::count(heard, 0)) == Near{150, 4});
    CHECK(static_cast<double>(std::ranges::count(heard, 2)) == Near{25, 4});
}

TEST_CASE("a cooldown holds however often its zone is left and entered") {
    Studio studio(R"(
        zone.wood.sphere = { center = [0, 0, 0], radius = 5 }
        scatter.s = { clips = "birds", every = 0.1, cooldown = 4, distance = 1, when = { "zone.wood" = [[0, 0], [1, 1]] } })");
    Script visits;
    for (int second = 0; second < 20; ++second) {
        visits.at(second, snapshot({listener({second % 2 * 900.0, 0, 0})}));
    }
    const std::vector<double> times = onsets(with_clips(studio, 1).render(visits, 20));
    REQUIRE(times.size() >= 4);
    for (std::size_t i = 1; i < times.size(); ++i) {
        CHECK(times[i] - times[i - 1] >= 3.99);
    }
}

TEST_CASE("a pause spawns nothing, and leaves no backlog") {
    Studio studio(
        "scatter.s = { clips = 'birds', every = 0.5 }\nswarm.w = { kind = 'pedestrian', clips = 'birds', "
        "rate = 0.1 }");
    const Take take = with_clips(studio, 4).render(standing({panicking(20)})
                                                       .at(1, snapshot({panicking(20), R"("paused": true)"}))
                                                       .at(31, snapshot({panicking(20)})),
                                                   32);
    CHECK(take.status_at(30.9).calls == take.status_at(1.1).calls);
    CHECK(take.between(1.25, 31).peak_db() == silence_db);
    CHECK(take.status().calls.at("scatter.s") - take.status_at(30.9).calls.at("scatter.s") == 2);
    CHECK(take.status().calls.at("swarm.w") - take.status_at(30.9).calls.at("swarm.w") <= 6);
}

TEST_CASE("a scatter keeps to its angles and heights") {
    const auto heard = [](std::string_view place) {
        Studio studio(fmt::format("[scatter.s]\nclips = 'birds'\nevery = 0.1\n{}", place));
        return with_clips(studio, 2).render(standing(), 2);
    };
    const Take east = heard("angle = [60, 120]");
    CHECK(east.right().rms_db() - east.left().rms_db() > 40);
    const Take overhead = heard("angle = 90\ndistance = 1\nheight = [20, 30]");
    CHECK(overhead.rms_db() > -60);
    CHECK(overhead.right().rms_db() - overhead.left().rms_db() < 0.5);
}

TEST_CASE("a sound with rests is heard for its share of the time") {
    Studio studio("bed.insects = { file = 'a.wav', awake = [0.6, 1], rest = [1, 1.4] }");
    const Take take = studio.tone("a.wav", 200).render(standing(), 60);
    const auto audible = std::ranges::count_if(
        take.readings, [](const Reading& reading) { return reading.gains.at("bed.insects") > 0.5; });
    CHECK(static_cast<double>(audible) / 600 == Near{0.4, 0.05});
    CHECK(take.click_db() < click_limit_db);
}

TEST_CASE("a pool with no sound in it is named") {
    Studio studio("scatter.s = { clips = 'birds', every = [2, 1] }\nevent.e.clips = ['gone.wav', 3]");
    const std::string messages = studio.file("birds/notes.txt", "").diagnostics();
    CHECK(contains(messages, R"(the folder "birds" holds no sound file)"));
    CHECK(contains(messages, "scatter.s.every runs backwards"));
    CHECK(contains(messages, R"(event.e cannot play "gone.wav")"));
    CHECK(contains(messages, "event.e.clips must name a folder or files"));
}

TEST_CASE("a long cooldown outlasts edits of the scene, and a game that restarts") {
    Studio studio("scatter.s = { clips = 'birds', every = 0.05, cooldown = 600 }");
    LiveRig rig(with_clips(studio, 1));
    for (int run = 1; run <= 3; ++run) {
        rig.run_sending(0.5, snapshot({}, {fmt::format(R"("client_id": {})", run)}));
        rig.set("scatter.s.gain_db", std::to_string(-run));
        rig.run(3.2);
    }
    CHECK(onsets(rig.heard).size() == 1);
}

}  // namespace
}  // namespace roomtone::test
