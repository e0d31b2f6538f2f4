#include <numeric>
#include <span>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/tick.h"

namespace roomtone::test {
namespace {

/// Of the reverb, against the tick.
double mid_band_level(const Recording& take) {
    const auto energy = [](const Recording& part) {
        return part.above(500).below(2'000).rms_db() + power_db(part.seconds());
    };
    return energy(take.after(0.016)) - energy(take.between(0, 0.016));
}

TEST_CASE("an authored decay is met within 5%, and an authored level within 2 dB") {
    for (const double decay : {0.3, 0.6, 1.5, 4.0, 10.0}) {
        CAPTURE(decay);
        const Take take = answer_to_tick(
            fmt::format("world.reverb = 'r'\nreverb.r = {{ decay = {}, level_db = -9 }}", decay), {},
            decay * 0.9 + 0.2);
        Recording summed{{take.channels[0]}};
        for (const Speaker speaker : {front_right, rear_left, rear_right}) {
            std::ranges::transform(summed.channels[0], take.channels[speaker], summed.channels[0].begin(),
                                   std::plus{});
        }
        CHECK(mid_band_decay(take) == Near{decay, decay * 0.05});
        CHECK(mid_band_decay(summed) == Near{decay, decay * 0.05});
        CHECK(mid_band_level(take) == Near{-9, 2});
    }
}

TEST_CASE("heavy damping changes neither the authored decay nor the level") {
    for (const double decay : {0.3, 1.0}) {
        for (const double damping : {0.7, 0.9}) {
            INFO(decay, " s, damped by ", damping);
            const Take take = answer_to_tick(
                fmt::format("world.reverb = 'r'\nreverb.r = {{ decay = {}, damping = {} }}", decay, damping),
                {}, decay + 0.2);
            CHECK(mid_band_decay(take) == Near{decay, decay * 0.05});
            CHECK(mid_band_level(take) == Near{-6, 1});
            CHECK(take.after(0.012).above(7'000).below(9'000).decay_seconds() < decay * 0.6);
        }
    }
}

/// T30 by least squares, as in ISO 3382. Between echoes the power to come stands still, so two points will
/// not do.
double fitted_decay(const Recording& take) {
    const Recording band = take.after(0.012).above(500).below(2'000);
    std::vector<double> levels;
    for (int step = 0; levels.empty() || levels.back() > -35; ++step) {
        const Recording rest = band.after(step * 0.002);
        const double level = rest.rms_db() - band.rms_db() + power_db(rest.seconds() / band.seconds());
        if (level < -5) {
            levels.push_back(level);
        }
    }
    levels.pop_back();
    double fall = 0;
    double spread = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const double time = 0.002 * (static_cast<double>(i) - static_cast<double>(levels.size() - 1) / 2);
        fall -= time * levels[i];
        spread += time * time;
    }
    return 60 * spread / fall;
}

TEST_CASE("a short decay is met with reflections that are as strong as the tail, or stronger") {
    for (const int size : {10, 20, 30}) {
        for (const int level : {-6, 0, 6}) {
            const std::string reverb =
                fmt::format("decay = 0.3, size = {}, reflections_db = {}", size, level);
            CAPTURE(reverb);
            const Take take = answer_to_tick("world.reverb = 'r'\nreverb.r = {" + reverb + "}", {}, 0.7);
            CHECK(fitted_decay(take) == Near{0.3, 0.015});
        }
    }
}

/// Abel and Huang's measure: the share of samples beyond one standard deviation, against that of noise.
double echo_density(const Samples& samples, double seconds) {
    const std::span window =
        std::span(samples).subspan(std::lround((seconds - 0.01) * sample_rate), sample_rate / 50);
    const double deviation = std::sqrt(std::inner_product(window.begin(), window.end(), window.begin(), 0.0) /
                                       static_cast<double>(window.size()));
    return static_cast<double>(
               std::ranges::count_if(window, [&](float sample) { return std::abs(sample) > deviation; })) /
           static_cast<double>(window.size()) / 0.3173;
}

TEST_CASE("the tail is dense within 80 ms, and unrelated from speaker to speaker") {
    for (const double decay : {0.3, 2.0, 10.0}) {
        const Recording tail =
            answer_to_tick(fmt::format("world.reverb = 'r'\nreverb.r = {{ decay = {}, damping = 0 }}", decay),
                           {}, 2)
                .after(tick_time + 0.009);

        for (std::size_t a = 0; a < 4; ++a) {
            const Samples& own = tail.channels[a];

            CHECK(echo_density(own, 0.07) >= 0.9);
            for (const Samples& other : std::span(tail.channels).first(a)) {
                const double correlation = std::inner_product(own.begin(), own.end(), other.begin(), 0.0) /
                                           std::inner_product(own.begin(), own.end(), own.begin(), 0.0);
                CHECK(std::abs(correlation) < 0.15);
            }
        }
    }
}

TEST_CASE("an authored reverb has its pre-delay and early reflections") {
    const Take take = answer_to_tick(
        "world.reverb = 'r'\nreverb.r = { pre_delay = 0.1, size = 20, reflections_db = -6, damping = 0 }", {},
        0.5);
    CHECK(take.between(0.012, tick_time + 0.03).peak_db() < -100);
    CHECK(peak_time(take, 0.01, 0.1) == Near{0.53 * 20 / 343, 0.001});
    CHECK(take.between(0.012, tick_time + 0.108).rms_db() + power_db(0.1045) -
              take.between(0, 0.012).rms_db() - power_db(0.012) ==
          Near{-6, 0.3});
    CHECK(take.between(0.12, 0.15).rms_db() > -70);
}

TEST_CASE("a place 75% like a cavern and 25% like a tunnel mixes their reverbs so") {
    const std::string scene = R"(
        space.tunnel = { size = [4, 3], range = 20, reverb = "short" }
        space.cavern = { size = [20, 11], range = 20, reverb = "long" }
        reverb = { short = { decay = 0.4, damping = 0 }, long = { decay = 3, damping = 0 } }
        zone.held = { sphere = { center = [0, 0, 0], radius = 1 }, signals = { room.width = 16, room.height = 9 } }
        zone.tunnel = { sphere = { center = [10, 0, 0], radius = 1 }, reverb = "short" }
        zone.cavern = { sphere = { center = [20, 0, 0], radius = 1 }, reverb = "long" })";
    const Take sensed = answer_to_tick(scene, {listener({30, 0, 0}), room("stone", {16, 24, 9})}, 0.2);
    CHECK(sensed.status().signals.at("space.cavern") == Near{0.75, 0.02});
    CHECK(sensed.status().reverbs.at("short") == Near{0.25, 0.02});
    CHECK(sensed.status().reverbs.size() == 2);

    const Take mixed = answer_to_tick(scene, {}, 2);
    const Take tunnel = answer_to_tick(scene, {listener({10, 0, 0})}, 2);
    const Take cavern = answer_to_tick(scene, {listener({20, 0, 0})}, 2);
    for (const auto& stretch : {std::pair{0.015, 0.15}, {1, 2}}) {
        const auto power = [&](const Take& take) {
            return std::pow(10, take.between(stretch.first, stretch.second).rms_db() / 10);
        };
        CHECK(power_db(power(mixed)) == Near{power_db(0.75 * power(cavern) + 0.25 * power(tunnel)), 0.3});
    }
    CHECK(answer_to_tick(scene, {listener({30, 0, 0}), field()}, 0.2).status().reverb_level == 0);
}

TEST_CASE("ambiguity sets how far spaces blend into each other") {
    const auto cavern_at = [](double ambiguity, double width) {
        Studio studio(fmt::format(R"(
            world.ambiguity = {}
            space = {{ tunnel = {{ size = [4, 3], range = 20 }}, cavern = {{ size = [20, 3], range = 20 }} }}
            signal.room = {{ width.default = {}, height.default = 3 }})",
                                  ambiguity, width));
        return studio.render(standing(), 0.1).status().signals.at("space.cavern");
    };
    CHECK(cavern_at(0.01, 16) == Near{1, 0.001});
    CHECK(cavern_at(1, 16) == Near{0.75, 0.001});
    CHECK(cavern_at(10, 16) == Near{0.527, 0.001});
    CHECK(cavern_at(0.01, 50) == 0);
    CHECK(cavern_at(1, 50) > 0.4);
}

}  // namespace
}  // namespace roomtone::test
