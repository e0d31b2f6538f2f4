#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "bank/textures/loop.h"
#include "bank/textures/texture.h"

namespace roomtone::bank {
namespace {

constexpr std::size_t test_frames = frames_in(2);

Planes render(const Texture& texture, std::size_t frames, std::uint64_t seed) {
    Random random(seed, texture.name);
    return texture.make(frames, random);
}

/// Every texture by name, made once for all the tests.
const std::map<std::string, Planes>& bank() {
    static const auto made = [] {
        std::map<std::string, Planes> all;
        for (const Texture& texture : all_textures()) {
            all.emplace(texture.name, render(texture, test_frames, 1));
        }
        return all;
    }();
    return made;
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

/// The share of the power of a texture's first channel that passes `filter`.
double share(const std::string& name, Filter filter) {
    const Signal& whole = bank().at(name).front();
    const Signal part = synthesise(whole.size(), [&](double, std::size_t i) { return filter(whole[i]); });
    return mean_product(part, part) / mean_product(whole, whole);
}

TEST_CASE("the first nine textures fill the eighteen channels of the city file") {
    std::size_t channels = 0;
    for (const Texture& texture : all_textures().first(9)) {
        channels += bank().at(std::string(texture.name)).size();
    }
    CHECK(channels == 18);
}

TEST_CASE("every texture sounds in every channel, without DC, and fits under full scale at -26 dBFS") {
    for (const Texture& texture : all_textures()) {
        const std::string name(texture.name);
        CAPTURE(name);
        REQUIRE(bank().at(name).size() == texture.channels);
        for (const Signal& plane : bank().at(name)) {
            REQUIRE(plane.size() == test_frames);
            REQUIRE(std::ranges::all_of(plane, [](float sample) { return std::isfinite(sample); }));
            REQUIRE(rms(plane) > 0.01);
            CHECK(std::abs(std::accumulate(plane.begin(), plane.end(), 0.0)) / test_frames <
                  rms(plane) / 1000);
            CHECK(peak(plane) / rms(plane) < to_gain({23}).value);
        }
    }
}

TEST_CASE("a loop is no rougher at its seam than inside, even when shorter than the sounds in it") {
    for (const Texture& texture : all_textures()) {
        CAPTURE(std::string(texture.name));
        for (const Signal& plane : render(texture, frames_in(1) + 1, 3)) {
            CHECK(seam_roughness(plane) <= 1);
        }
    }
}

TEST_CASE("the measure of a seam notices a loop that was cut short") {
    const std::span<const float> whole = bank().at("rooftop").front();
    double roughest = 0;
    for (const std::size_t cut : {1000, 2000, 3000}) {
        roughest = std::max(roughest, seam_roughness(whole.subspan(cut)));
    }
    CHECK(roughest > 3);
}

TEST_CASE("the channels of a texture are unalike, and about equally loud") {
    for (const auto& entry : bank()) {
        CAPTURE(entry.first);
        const Planes& planes = entry.second;
        for (std::size_t a = 0; a < planes.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                CHECK(std::abs(correlation(planes[a], planes[b])) < 0.3);
                CHECK(std::abs(20 * std::log10(rms(planes[a]) / rms(planes[b]))) < 4);
            }
        }
    }
}

TEST_CASE("the same seed gives the same samples, and another seed gives others") {
    for (const Texture& texture : all_textures()) {
        const std::string name(texture.name);
        CAPTURE(name);
        const Planes& first = bank().at(name);
        CHECK((render(texture, test_frames, 1) == first));
        CHECK(std::abs(correlation(render(texture, test_frames, 2).front(), first.front())) < 0.5);
    }
}

TEST_CASE("each texture lies where its source does in the spectrum") {
    CHECK(share("city", Filter::lowpass(500)) > 0.6);
    CHECK(share("rooftop", Filter::lowpass(500)) > 0.6);
    CHECK(share("park", Filter::highpass(2000)) > 0.4);
    CHECK(share("fountain", Filter::highpass(400)) > 0.7);
    CHECK(share("pedestrians_large", Filter::bandpass(900, 0.7)) > 0.6);
    CHECK(share("infected_large", Filter::lowpass(250)) >
          3 * share("pedestrians_large", Filter::lowpass(250)));
    CHECK(share("traffic_idle", Filter::lowpass(150)) > share("traffic_panic", Filter::lowpass(150)));
}

TEST_CASE("the horn starts from silence and ends in it") {
    const std::span<const float> horn = bank().at("horn").front();
    CHECK(peak(horn.first(frames_in(0.0005))) < peak(horn) / 100);
    CHECK(peak(horn.last(frames_in(0.1))) == 0);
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
