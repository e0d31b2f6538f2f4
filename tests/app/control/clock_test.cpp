#include <cstdlib>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "app/control/timekeeper.h"
#include "support/live_rig.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): these tests have one thread.
/// Central European time, by its rules, so that no database of zones is needed.
class InBerlin {
public:
    InBerlin() {
        if (const char* const zone = std::getenv("TZ")) {
            before_ = zone;
        }
        setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
        tzset();
    }
    InBerlin(const InBerlin&) = delete;
    InBerlin& operator=(const InBerlin&) = delete;
    ~InBerlin() {
        before_ ? setenv("TZ", before_->c_str(), 1) : unsetenv("TZ");
        tzset();
    }

private:
    std::optional<std::string> before_;
};
// NOLINTEND(concurrency-mt-unsafe)

/// In 2027, when the clocks change on 28 March and 31 October, both Sundays.
std::time_t utc(int month, int day, int hour, int minute = 0, int second = 0) {
    std::tm time{.tm_sec = second,
                 .tm_min = minute,
                 .tm_hour = hour,
                 .tm_mday = day,
                 .tm_mon = month - 1,
                 .tm_year = 127};
    return timegm(&time);
}

struct Shop : Studio {
    Shop()
        : Studio(R"(alone.listener = [0, 0, 0]
                    clock.open = 'Mon-Sat 9-17'
                    bed.music = { file = 'a.wav', when.var.open = [[0, 0], [1, 1]] }
                    bed.noon = { file = 'b.wav', when.var.hour = [[1, 0], [2, 1], [22, 1], [23, 0]], gain_db = -60 }
                    bed.midweek = { file = 'b.wav', when.var.weekday = [[2, 0], [3, 1], [4, 0]] })") {
        tone("a.wav", 200).tone("b.wav", 300);
    }

    [[nodiscard]] Recording heard_from(std::time_t start, double seconds) const {
        LiveRig rig(*this);
        rig.started_at = start;
        rig.run(seconds);
        return rig.heard;
    }

    InBerlin zone;
};

TEST_CASE("a shop fades in at 9 and out at 17, with no click") {
    const Shop shop;
    const Recording opening = shop.heard_from(utc(1, 4, 7, 59, 58), 13);
    CHECK(opening.between(0.5, 2).gain_db(200) < -100);
    CHECK(opening.gain_at(3.5) == Near{0.5, 0.01});
    CHECK(opening.gain_at(12) == Near{0.99, 0.005});
    CHECK(opening.click_db() < click_limit_db);

    const Recording closing = shop.heard_from(utc(1, 9, 15, 59, 58), 13);
    CHECK(closing.between(0.5, 2).gain_db(200) == Near{0, 0.01});
    CHECK(closing.gain_at(3.5) == Near{0.5, 0.01});
    CHECK(closing.gain_at(12) == Near{0.01, 0.002});
    CHECK(closing.click_db() < click_limit_db);
}

TEST_CASE("it stays closed on Sunday, and no other hour or day is heard as the week turns") {
    const Shop shop;
    CHECK(shop.heard_from(utc(1, 10, 11), 1).gain_db(200) < -100);
    CHECK(shop.heard_from(utc(1, 10, 22, 59, 59), 3).peak_db() == silence_db);
    CHECK(shop.heard_from(utc(1, 6, 11), 1).after(0.5).gain_db(300) == Near{0, 0.05});
}

TEST_CASE("it opens at 9 by the wall, before and after the clocks change") {
    const Shop shop;
    for (const std::time_t nine : {utc(3, 27, 8), utc(3, 29, 7), utc(10, 30, 7), utc(11, 1, 8)}) {
        const Recording heard = shop.heard_from(nine - 1, 2.6);
        CHECK(heard.between(0.5, 1).gain_db(200) < -100);
        CHECK(heard.gain_at(2.5) == Near{0.5, 0.01});
    }
    CHECK(local_time(utc(3, 28, 1) - 1).hour() == Near{2, 0.001});
    CHECK(local_time(utc(3, 28, 1)).hour() == 3);
    CHECK(local_time(utc(10, 31, 1) - 1).hour() == Near{3, 0.001});
    CHECK(local_time(utc(10, 31, 1)).hour() == 2);
}

TEST_CASE("the clock follows a system time that is set, and fills in only what a game leaves out") {
    const Shop shop;
    LiveRig rig(shop);
    rig.run(0.5);
    rig.started_at = utc(1, 5, 9, 30);
    rig.run_sending(3, snapshot({variable("weekday", 3)}));
    CHECK(rig.status().clock == "Tue 10:30:03");
    CHECK(rig.status().signals.at("var.hour") == Near{10.5, 0.002});
    CHECK(rig.status().signals.at("var.weekday") == 3);
    CHECK(contains(rig.tune(R"("explain": {"path": "music"})").reasons.at("when"), "(by the clock)"));
    rig.send_tcp(R"({"clock": 0})");
    CHECK(contains(rig.answers.back().error, "only the daemon sets its clock"));
}

TEST_CASE("a scene with no [clock] takes nothing from it") {
    const Studio studio("signal.var.hour.default = 5");
    LiveRig rig(studio);
    rig.run_sending(0.1, snapshot());
    CHECK(rig.status().signals.at("var.hour") == 5);
    CHECK(rig.status().clock == "");
}

TEST_CASE("the gallery keeps its hours, and has its storm") {
    const InBerlin zone;
    const std::string scene = contents_of(in_project("config/gallery.toml"));
    const std::string_view bank = "../soundbanks/wild";
    Studio gallery(scene.substr(0, scene.find(bank)) + scene.substr(scene.find(bank) + bank.size()));
    gallery.tone("forest.wav", 200).tone("frogs.wav", 300).tone("rain.wav", 400).tone("thunder/1.wav", 500);
    gallery.file("gallery.jsonl", contents_of(in_project("config/gallery.jsonl")));
    CHECK(gallery.diagnostics() == "");
    for (const auto& [start, forest, frogs] : {std::tuple{utc(1, 9, 9), 0.5, 0.0},
                                               {utc(1, 9, 15, 50), 0, 0.5},
                                               {utc(1, 9, 17), 0, 0},
                                               {utc(1, 10, 9), 0, 0}}) {
        LiveRig rig(gallery);
        rig.started_at = start;
        rig.run(0.5);
        CHECK(rig.heard.gain_at(0.4, 200) == Near{forest, 0.01});
        CHECK(rig.heard.gain_at(0.4, 300) == Near{frogs, 0.01});
    }

    LiveRig rig(gallery);
    rig.started_at = utc(1, 9, 9);
    rig.device_stalled = true;
    rig.blocks_per_tick = 4;
    rig.run(300 + 184);
    rig.device_stalled = false;
    rig.run(2);
    CHECK(rig.heard.gain_at(1.9, 400) > 0.1);
    CHECK(rig.heard.gain_at(1.5, 500) > 0.1);
}

}  // namespace
}  // namespace roomtone::test
