#include <algorithm>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "app/load/scene_loader.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

constexpr const char* one_bed = "bed.a.file = 'a.wav'";

TEST_CASE("nothing is heard until the first snapshot") {
    Studio studio(one_bed);
    const Take take = studio.sound("a.wav", {sine()}).render(Script{}.at(0.5, snapshot()), 1);
    CHECK(take.between(0, 0.5).peak_db() == silence_db);
    CHECK(take.status_at(0.4).state == "waiting");
    CHECK(take.between(0.6, 1).gain_db(200) == Near{0, 0.01});
}

TEST_CASE("a quad bed goes straight to the four speakers") {
    Studio studio(one_bed);
    const Recording heard =
        studio.sound("a.wav", numbered_channels(4)).render(standing(), 0.3).between(0.1, 0.3);
    for (const Speaker speaker : {front_left, front_right, rear_left, rear_right}) {
        for (std::size_t channel = 1; channel <= 4; ++channel) {
            const double level = heard.speakers({speaker}).channel_db(channel);
            CHECK((channel == speaker + 1U ? level == Near{0, 0.001} : level < -100));
        }
    }
}

TEST_CASE("a bed of any number of channels keeps the power of each, in every layout") {
    for (const std::size_t count : {1, 2, 3, 6, 8, 18, 40}) {
        Studio studio(one_bed + std::string("\nbed.a.gain_db = -20"));
        studio.sound("a.wav", numbered_channels(count));
        for (const Layout& layout : all_layouts) {
            const Recording heard = studio.render(standing(), 0.3, {.layout = layout}).between(0.1, 0.3);
            for (std::size_t channel = 1; channel <= count; ++channel) {
                CHECK(heard.channel_db(channel) == Near{-20, 0.01});
            }
        }
    }
}

TEST_CASE("a stereo bed fills front and rear, and keeps its sides") {
    Studio studio(one_bed);
    const Recording heard =
        studio.sound("a.wav", numbered_channels(2)).render(standing(), 0.3).between(0.1, 0.3);
    CHECK(heard.speakers({rear_left}).channel_db(1) == Near{-3.01, 0.01});
    CHECK(heard.speakers({front_right}).channel_db(2) == Near{-3.01, 0.01});
    CHECK(heard.right().channel_db(1) < -100);
}

TEST_CASE("a bed anchored to the world stays put as the listener turns") {
    for (const auto& [anchor, speaker] : {std::pair{"head", front_left}, {"world", rear_left}}) {
        Studio studio(fmt::format("bed.a = {{ file = 'a.wav', anchor = '{}' }}", anchor));
        const Take take = studio.sound("a.wav", numbered_channels(4))
                              .render(standing({listener({}, {1, 0, 0}, {0, 0, 1})}), 0.3);
        CHECK(take.between(0.1, 0.3).speakers({speaker}).channel_db(1) == Near{0, 0.01});
    }
}

TEST_CASE("the stems of one file share one reader") {
    Studio city;
    CHECK(city.numbered_city().load().feeds.size() == 1);
}

TEST_CASE("any number of files stream at once") {
    std::string scene;
    Studio studio;
    const Channels tones = numbered_channels(30);
    for (std::size_t i = 0; i < tones.size(); ++i) {
        scene += fmt::format("bed.b{0} = {{ file = '{0}.wav', gain_db = -12 }}\n", i);
        studio.sound(fmt::format("{}.wav", i), {tones[i]});
    }
    studio.set_scene(scene);
    const Recording heard = studio.render(standing(), 1.2).between(0.9, 1.1);
    for (std::size_t channel = 1; channel <= tones.size(); ++channel) {
        CHECK(heard.channel_db(channel) == Near{-12, 0.01});
    }
}

TEST_CASE("a slow fade is smooth within each block") {
    Studio studio(R"(
        signal.var.level.rise = 20
        bed.a = { file = "a.wav", when = { "var.level" = [[0, 0.1], [1, 1]] } })");
    studio.sound("a.wav", {Samples(sample_rate, 0.5F)});
    const Take take =
        studio.render(standing().at(0.2, snapshot({variable("level", 1)})), 2, {.layout = mono_layout});
    const Samples gains = take.between(1, 2).channels[0];
    const double mean_step = (gains.back() - gains.front()) / sample_rate;
    REQUIRE(mean_step > 1e-6);
    const auto is_uneven = [&](float a, float b) {
        return b - a > 1.5 * mean_step || b - a < 0.5 * mean_step;
    };
    CHECK(std::ranges::adjacent_find(gains, is_uneven) == gains.end());
}

TEST_CASE("beds start, stop and change pitch and filter without a click") {
    Studio studio(R"(
        signal.var.x = { rise = 0, fall = 0 }
        [bed.a]
        file = "a.wav"
        when = { "var.x" = [[0, 1], [1, 0], [2, 1]] }
        lowpass_hz = { "var.x" = [[2, 20000], [3, 150], [4, 20000]] }
        pitch = { "var.x" = [[3, 1], [4, 2], [5, 0.5]] })");
    Script script;
    for (int step = 0; step < 6; ++step) {
        script.at(0.05 + step * 0.2, snapshot({variable("x", step)}));
    }
    CHECK(worst_click_db([&](Sine wave) { return studio.sound("a.wav", {sine(wave)}).render(script, 1.4); }) <
          click_limit_db);
}

TEST_CASE("a crowd that appears, swaps sides, grows and goes does not click") {
    Studio studio(R"(
        signal.count.pedestrian = { rise = 0, fall = 0 }
        crowd.a.kind = "pedestrian"
        crowd.a.tiers = [{ file = "a.wav", channels = [1], fade_in = [3, 10] }, { file = "a.wav", fade_in = [15, 40] }])");
    const Script script = standing()
                              .at(0.1, snapshot({panicking(10, {2, 0, 0})}))
                              .at(0.3, snapshot({panicking(10, {-55, 0, 0})}))
                              .at(0.5, snapshot({panicking(40)}))
                              .at(0.7, snapshot());
    CHECK(worst_click_db([&](Sine wave) {
              return studio.sound("a.wav", {sine(wave), sine(wave)}).render(script, 1);
          }) < click_limit_db);
}

}  // namespace
}  // namespace roomtone::test
