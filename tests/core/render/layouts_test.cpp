#include <numeric>

#include <doctest/doctest.h>

#include "support/studio.h"
#include "support/targets.h"

namespace roomtone::test {
namespace {

Recording only(const Recording& heard, std::size_t speaker) {
    return {{heard.channels.at(speaker)}};
}

Recording bed_of(std::size_t channels, const Layout& layout) {
    Studio studio("bed.a.file = 'a.wav'");
    return studio.sound("a.wav", numbered_channels(channels))
        .render(standing(), 0.3, {.layout = layout})
        .between(0.1, 0.3);
}

/// `wanted` has the speaker for each of the bed's channels.
void check_goes_straight(const Layout& layout, const std::vector<std::size_t>& wanted) {
    const Recording heard = bed_of(wanted.size(), layout);
    for (std::size_t channel = 0; channel < wanted.size(); ++channel) {
        for (std::size_t speaker = 0; speaker < layout.speakers; ++speaker) {
            const double level = only(heard, speaker).channel_db(channel + 1);
            CHECK((speaker == wanted[channel] ? level == Near{0, 0.001} : level < -100));
        }
    }
}

Layout at_angles(const std::vector<float>& angles) {
    Layout layout{.name = "custom", .speakers = angles.size()};
    std::ranges::transform(angles, layout.places.begin(),
                           [](float degrees) { return roomtone::Speaker{Role::centre, degrees}; });
    return layout;
}

TEST_CASE("each channel of a surround bed goes to its own speaker, and to no other") {
    check_goes_straight(five_one_layout, {0, 1, 4, 5});
    check_goes_straight(five_one_layout, {0, 1, 2, 3, 4, 5});
    check_goes_straight(seven_one_layout, {0, 1, 4, 5});
    check_goes_straight(seven_one_layout, {0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE("a stereo bed fills its half of a 7.1 room, and a mono one all but the LFE") {
    const Recording stereo = bed_of(2, seven_one_layout);
    const Recording mono = bed_of(1, seven_one_layout);
    for (std::size_t speaker = 0; speaker < seven_one_layout.speakers; ++speaker) {
        const auto& [role, degrees] = seven_one_layout.places[speaker];
        const double left = only(stereo, speaker).channel_db(1);
        CHECK((degrees < 0 ? left > -6.1 : left < -100));
        const double all_around = only(mono, speaker).channel_db(1);
        CHECK((role == Role::lfe ? all_around < -100 : all_around > -9.1));
    }
}

TEST_CASE("among speakers at any angles, a sound keeps its power and moves smoothly") {
    const std::vector<std::vector<float>> rooms{{-30, 30, 0, -110, 110},
                                                {-30, 0, 30},
                                                {-90, 90},
                                                {10, 20},
                                                {0, 120, 240},
                                                {-170, -60, -20, 5, 45, 100, 150, 180}};
    on_each_target([&] {
        for (const std::vector<float>& angles : rooms) {
            const Layout layout = at_angles(angles);
            auto last = speaker_gains(layout, bearing_at(-1));
            for (int degrees = 0; degrees < 360; ++degrees) {
                const auto gains = speaker_gains(layout, bearing_at(static_cast<float>(degrees)));
                CHECK(std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0) == Near{1, 1e-4});
                CHECK(std::ranges::equal(gains, last,
                                         [](float a, float b) { return std::abs(a - b) < 0.25F; }));
                last = gains;
            }
            for (std::size_t speaker = 0; speaker < angles.size(); ++speaker) {
                CHECK(speaker_gains(layout, bearing_at(angles[speaker]))[speaker] == Near{1, 1e-4});
            }
        }
    });
}

TEST_CASE("a reverb is as loud in every layout, and reaches every speaker but the LFE") {
    Studio studio(R"(
        bed.a = { file = "a.wav", gain_db = -20, send = 4 }
        reverb.hall = { decay = 1, level_db = 10 }
        zone.hall = { sphere = { center = [0, 0, 0], radius = 10 }, reverb = "hall" })");
    studio.sound("a.wav", {noise(3)});
    const double in_quad = studio.render(standing(), 2.5).after(1).rms_db();
    REQUIRE(in_quad > -25);
    for (const Layout& layout : all_layouts) {
        const Recording heard = studio.render(standing(), 2.5, {.layout = layout}).after(1);
        CHECK(heard.rms_db() == Near{in_quad, 0.5});
        for (std::size_t speaker = 0; speaker < layout.speakers; ++speaker) {
            const double level = only(heard, speaker).rms_db();
            CHECK((layout.places[speaker].role == Role::lfe ? level < -100 : level > in_quad - 10));
        }
    }
}

}  // namespace
}  // namespace roomtone::test
