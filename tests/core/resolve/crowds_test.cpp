#include <doctest/doctest.h>
#include <fmt/core.h>
#include <fmt/format.h>

#include "support/studio.h"

namespace roomtone::test {
namespace {

// In the numbered city, channel 9 is the small panicking crowd, and 10 and 11 the large one.
Recording heard_with(Studio& studio, const std::string& populations) {
    return studio.render(standing({populations}), 0.3).between(0.1, 0.3);
}

TEST_CASE("2, 10 and 40 panicking pedestrians give no stem, the small one and the large one") {
    Studio city;
    city.numbered_city();
    const Recording two = heard_with(city, panicking(2));
    const Recording ten = heard_with(city, panicking(10));
    const Recording forty = heard_with(city, panicking(40));
    REQUIRE(two.channel_db(1) == Near{0, 0.01});
    CHECK(std::max(two.channel_db(9), two.channel_db(10)) < -100);
    CHECK(ten.channel_db(9) == Near{0, 0.1});
    CHECK(ten.channel_db(10) < -100);
    CHECK(forty.channel_db(9) < -100);
    CHECK(forty.channel_db(10) == Near{0, 0.1});
    CHECK(forty.channel_db(11) == Near{0, 0.1});
}

TEST_CASE("a crowd's level never falls as its count rises") {
    Studio city;
    city.numbered_city();
    for (const Vec3 offset : {Vec3{0, 5, 0}, Vec3{20, -3, 0}}) {
        double last = 0;
        for (int count = 0; count <= 45; ++count) {
            const Recording heard = heard_with(city, panicking(count, offset));
            double power = 0;
            for (const std::size_t channel : {9, 10, 11}) {
                power += std::pow(10, heard.channel_db(channel) / 10);
            }
            CAPTURE(count);
            CHECK(power >= last * 0.9999 - 1e-9);
            last = power;
        }
        CHECK(last > 1.9);
    }
}

TEST_CASE("each kind and state plays its own stems") {
    Studio city;
    city.numbered_city();
    for (const auto& [population, channel] : {std::pair{crowd("infected", "running", 10, {0, 5, 0}), 12},
                                              {crowd("infected", "", 40, {0, 5, 0}), 13},
                                              {crowd("car", "idle", 8, {0, 5, 0}), 15},
                                              {crowd("car", "panic", 8, {0, 5, 0}), 17},
                                              {crowd("pedestrian", "idle", 40, {0, 5, 0}), 0}}) {
        const Recording heard = heard_with(city, population);
        for (const int first_of_stem : {9, 10, 12, 13, 15, 17}) {
            CHECK((first_of_stem == channel ? heard.channel_db(first_of_stem) > -0.5
                                            : heard.channel_db(first_of_stem) < -100));
        }
    }
}

TEST_CASE("a small group is heard from its members' mean position") {
    Studio city;
    const Recording heard =
        heard_with(city.numbered_city(), R"("populations": [{"kind": "pedestrian", "state": "panic",
        "offsets": [-10, 0, 0, 0, -10, 0], "counts": [5, 5]}])");
    CHECK(heard.speakers({rear_left}).channel_db(9) == Near{0, 0.1});
}

constexpr const char* large_crowd = R"(
    [crowd.large]
    kind = "pedestrian"
    tiers = [{{ file = "crowd.wav", fade_in = [1, 2] }}]
    {})";

TEST_CASE("a large group is as loud in each speaker as its quadrant is full, and leaks into the rest") {
    const std::string thirty_and_ten =
        R"("populations": [{"kind": "pedestrian", "offsets": [3, 3, 0, -3, -3, 0], "counts": [30, 10]}])";
    for (const double leak : {0.0, 0.1, 1.0}) {
        Studio studio(fmt::format(large_crowd, fmt::format("leak = {}", leak)));
        const Recording heard = heard_with(studio.sound("crowd.wav", numbered_channels(2)), thirty_and_ten);
        const auto share_in = [&](Speaker speaker) {
            return std::pow(10, (heard.speakers({speaker}).rms_db() - heard.rms_db()) / 10);
        };
        CHECK(heard.rms_db() == Near{-20, 0.05});
        CHECK(share_in(front_right) == Near{std::lerp(0.75, 0.25, leak), 0.002});
        CHECK(share_in(rear_left) == Near{0.25, 0.002});
        CHECK(share_in(front_left) == Near{leak / 4, 0.002});
    }
}

TEST_CASE("a crowd loses its highs with distance, and is not counted beyond its radius") {
    Studio studio(fmt::format(large_crowd, ""));
    studio.sound("crowd.wav", {sine(), sine({.hz = 8'000})});
    const auto tilt_at = [&](double distance) {
        const Recording heard = heard_with(studio, panicking(40, {0, distance, 0}));
        return heard.gain_db(8'000) - heard.gain_db(200);
    };
    CHECK(tilt_at(2) > -0.5);
    CHECK(tilt_at(30) == Near{-6, 1.5});
    CHECK(tilt_at(59) < -20);
    CHECK(heard_with(studio, panicking(40, {0, 61, 0})).peak_db() == silence_db);
}

TEST_CASE("a crowd's radius may follow a curve") {
    Studio studio(fmt::format(large_crowd, "radius = { height = [[0, 20], [100, 200]] }"));
    studio.sound("crowd.wav", {sine()});
    const std::string far_off = panicking(40, {0, 100, 0});
    CHECK(heard_with(studio, far_off).peak_db() == silence_db);
    CHECK(heard_with(studio, far_off + R"(, "height": 60)").gain_db(200) == Near{0, 0.1});
}

TEST_CASE("a crowd nearby gets no quieter as more join it far away") {
    Studio studio("crowd.c = { kind = 'p', tiers = [{ file = 'a.wav', fade_in = [3, 10] }] }");
    studio.sound("a.wav", {noise(1)});
    const auto level = [&](int far) {
        const std::string people = fmt::format(
            R"("populations": [{{"kind": "p", "offsets": [0, 55, 0, 0, 3, 0], "counts": [{}, 10]}}])", far);
        return studio.render(standing({people}), 0.5).after(0.1).rms_db();
    };
    REQUIRE(level(0) > -23);
    for (const int far : {5, 100, 1'000}) {
        CHECK(level(far) == Near{level(0), 0.01});
    }
}

}  // namespace
}  // namespace roomtone::test
