#include <algorithm>

#include <doctest/doctest.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

TEST_CASE("a signal rises and falls in its own times") {
    Studio studio("signal.var.rain = { rise = 0.5, fall = 4 }");
    const Take take = studio.render(standing().at(1, snapshot({variable("rain", 1)})).at(3, snapshot()), 7);
    CHECK(take.status_at(1.5).signals.at("var.rain") == Near{0.99, 0.002});
    CHECK(take.status_at(5).signals.at("var.rain") == Near{0.1, 0.002});
    CHECK(take.status_at(7).signals.at("var.rain") == Near{0.01, 0.002});
}

TEST_CASE("a variable that a snapshot leaves out has its default, not its last value") {
    Studio studio("signal.'var.air'.default = 0.7");
    const Take take = studio.render(standing({variable("air", 0.1)}).at(1, snapshot()), 4);
    CHECK(take.status_at(0.5).signals.at("var.air") == 0.1);
    CHECK(take.status().signals.at("var.air") == 0.7);
}

TEST_CASE("signals are derived from others, in any order in the file") {
    Studio studio(R"(
        signal.most.max = ["both", "scaled"]
        signal.both.sum = ["var.a", "var.b"]
        signal.scaled.product = ["var.a", "var.b", "half"]
        signal.half.default = 0.5)");
    const Reading status = studio.render(standing({R"("variables": {"a": 3, "b": 8})"}), 0.1).status();
    CHECK(status.signals.at("both") == 11);
    CHECK(status.signals.at("scaled") == 12);
    CHECK(status.signals.at("most") == 12);
}

TEST_CASE("a wrapped hour passes midnight without going through noon") {
    Studio studio("signal.var.hour = { wrap = 24, rise = 3, fall = 3 }");
    const Take take =
        studio.render(standing({variable("hour", 23)}).at(0.5, snapshot({variable("hour", 1)})), 4);
    for (const Reading& status : take.readings) {
        CHECK(std::abs(status.signals.at("var.hour") - 12) >= 11);
    }
    CHECK(take.status().signals.at("var.hour") == Near{1, 0.02});
}

TEST_CASE("a count takes in its kind, its state and its radius") {
    Studio studio("signal.count.tree.radius = 20\nsignal.count.tree.burning.rise = 0");
    const Reading status = studio
                               .render(standing({R"("populations": [
        {"kind": "tree", "offsets": [5, 0, 0, 0, 19, 0, 21, 0, 0]},
        {"kind": "tree", "state": "burning", "offsets": [1, 0, 0, 500, 0, 0], "counts": [10, 100]},
        {"kind": "rock", "offsets": [1, 0, 0]}])"}),
                                       0.1)
                               .status();
    CHECK(status.signals.at("count.tree") == 12);
    CHECK(status.signals.at("count.tree.burning") == 110);
}

TEST_CASE("drift wanders within its range, the same way for the same seed") {
    Studio studio("signal.gust = { default = 5, drift = 2, drift_time = 0.2 }");
    const auto gusts = [&](std::uint64_t seed) {
        std::vector<double> values;
        for (const Reading& status : studio.render(standing(), 10, {.seed = seed}).readings) {
            values.push_back(status.signals.at("gust"));
        }
        return values;
    };
    const auto [least, most] = std::ranges::minmax(gusts(1));
    CHECK(least == Near{3.3, 0.3});
    CHECK(most == Near{6.7, 0.3});
    CHECK(gusts(1) == gusts(1));
    CHECK(gusts(1) != gusts(2));
}

TEST_CASE("fades take the same time at 10, 60 and 240 snapshots a second") {
    Studio studio;
    studio.numbered_city();
    const auto fade_at = [&](int rate) {
        Script script;
        for (int frame = 0; frame < 3 * rate; ++frame) {
            script.at(1.0 * frame / rate, frame < rate ? snapshot({listener({0, 120, 0})})
                                                       : snapshot({listener({0, 165, 0}), panicking(40)}));
        }
        return studio.render(script, 3);
    };
    const Take usual = fade_at(60);
    REQUIRE(usual.between(1, 1.1).channel_db(10) < usual.between(2.5, 3).channel_db(10) - 10);
    for (const int rate : {10, 240}) {
        const Take take = fade_at(rate);
        for (const double time : {1.0, 1.1, 1.2, 1.4}) {
            for (const std::size_t channel : {1, 5, 10}) {
                CHECK(take.between(time, time + 0.1).channel_db(channel) ==
                      Near{usual.between(time, time + 0.1).channel_db(channel), 0.01});
            }
        }
    }
}

}  // namespace
}  // namespace roomtone::test
