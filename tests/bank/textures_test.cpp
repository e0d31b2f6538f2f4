#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string>

#include <doctest/doctest.h>

#include "bank/made_texture.h"
#include "bank/textures/loop.h"

namespace roomtone::bank {
namespace {

using test::made_texture;

std::vector<Texture> textures_that_loop(bool loop) {
    std::vector<Texture> textures(all_textures().begin(), all_textures().end());
    std::erase_if(textures, [&](const Texture& texture) { return texture.loops != loop; });
    return textures;
}

double mean_product(std::span<const float> a, std::span<const float> b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
}

double rms(std::span<const float> signal) {
    return std::sqrt(mean_product(signal, signal));
}

double peak(std::span<const float> signal) {
    return std::abs(std::ranges::max(signal, {}, [](float sample) { return std::abs(sample); }));
}

double correlation(const Signal& a, const Signal& b) {
    return mean_product(a, b) / (rms(a) * rms(b));
}

/// The sharpest corner where the end meets the start, over the sharpest anywhere else.
double seam_roughness(std::span<const float> loop) {
    // The fourth difference hides the bass, and leaves a click standing.
    constexpr std::size_t order = 4;
    Signal corners(loop.begin(), loop.end());
    for (std::size_t pass = 0; pass < order; ++pass) {
        const float last = corners.back();
        std::adjacent_difference(corners.begin(), corners.end(), corners.begin());
        corners.front() -= last;
    }
    return peak(std::span(corners).first(order)) / peak(std::span(corners).subspan(order));
}

TEST_CASE("the first nine textures fill the eighteen channels of the city file") {
    std::size_t channels = 0;
    for (const Texture& texture : all_textures().first(9)) {
        channels += texture.channels;
    }
    CHECK(channels == 18);
}

TEST_CASE("every loop sounds in all its channels, without DC, and no two of them are alike") {
    constexpr double seconds = 3;
    for (const Texture& texture : textures_that_loop(true)) {
        CAPTURE(std::string(texture.name));
        const Planes planes = made_texture(texture.name, seconds).channels;
        REQUIRE(planes.size() == texture.channels);
        for (std::size_t a = 0; a < planes.size(); ++a) {
            REQUIRE(planes[a].size() == frames_in(seconds));
            const double mean = std::accumulate(planes[a].begin(), planes[a].end(), 0.0) / frames_in(seconds);
            CHECK(std::abs(mean) < rms(planes[a]) / 1000);
            for (std::size_t b = 0; b < a; ++b) {
                CHECK(std::abs(correlation(planes[a], planes[b])) < 0.3);
                CHECK(std::abs(20 * std::log10(rms(planes[a]) / rms(planes[b]))) < 5);
            }
        }
    }
}

TEST_CASE("a loop is no rougher at its seam than inside, even when shorter than the sounds in it") {
    for (const Texture& texture : textures_that_loop(true)) {
        CAPTURE(std::string(texture.name));
        for (const Signal& plane : made_texture(texture.name, 1.013, 3).channels) {
            CHECK(seam_roughness(plane) <= 1);
        }
    }
}

TEST_CASE("the measure of a seam notices a loop that was cut short") {
    const Signal whole = made_texture("rooftop", 2).channels.front();
    double roughest = 0;
    for (const std::size_t cut : {1000, 2000, 3000}) {
        roughest = std::max(roughest, seam_roughness(std::span(whole).subspan(cut)));
    }
    CHECK(roughest > 3);
}

TEST_CASE("a one-shot starts from silence and ends in it, even when it is given too little time") {
    for (const Texture& texture : textures_that_loop(false)) {
        CAPTURE(std::string(texture.name));
        for (const double seconds : {0.5, 12.0}) {
            const Signal clip = made_texture(texture.name, seconds).channels.front();
            CHECK(clip.size() <= frames_in(seconds));
            CHECK(clip.front() == 0);
            CHECK(peak(std::span(clip).last(8)) < peak(clip) / 1000);
        }
    }
}

TEST_CASE("the same seed gives the same samples, and another seed gives others") {
    for (const Texture& texture : all_textures()) {
        CAPTURE(std::string(texture.name));
        const Planes first = made_texture(texture.name, 0.5).channels;
        CHECK((made_texture(texture.name, 0.5).channels == first));
        CHECK((made_texture(texture.name, 0.5, 2).channels != first));
    }
}

TEST_CASE("a hum that does not fit its loop is retuned, so that it has no seam") {
    Random random(1, "hum");
    const Signal lap = Loop(1, frames_in(1), random).hum(200.3, {1}).planes().front();
    test::Recording laps{{lap}};
    add_at(laps.channels.front(), 1, lap);
    CHECK(laps.click_db(0.1) < test::click_limit_db);
}

TEST_CASE("a sound longer than its loop wraps around, and none of it is lost") {
    constexpr std::size_t lap = frames_in(1);
    const auto wrapped = [](std::size_t laps) {
        Random random(1, "wrap");
        const auto tone = [&](Random&) {
            return synthesise(laps * lap, [](double, std::size_t i) { return i % 48 < 24 ? 1 : -1; });
        };
        return Loop(1, lap, random).scatter(1, {0}, tone).planes().front();
    };
    CHECK(rms(wrapped(1)) == doctest::Approx(1).epsilon(0.01));
    CHECK(rms(wrapped(3)) == doctest::Approx(3).epsilon(0.01));
}

}  // namespace
}  // namespace roomtone::bank
