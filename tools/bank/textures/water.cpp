#include "bank/textures/water.h"

#include "bank/textures/loop.h"
#include "bank/textures/resonators.h"

namespace roomtone::bank {
namespace {

/// Bubbles between two radii. Small ones are as common as large, but briefer and fainter.
Sound bubbles(double smallest_mm, double largest_mm) {
    return [=](Random& random) {
        const double radius = octaves_between(smallest_mm, largest_mm, random);
        Signal sound;
        add_at(sound, 0, bubble(radius, random.between(0.05, 0.5)), std::pow(radius / largest_mm, 0.1));
        return sound;
    };
}

/// The slap of a drop on something wet. In a puddle it may trap a bubble, which rings just after.
Signal raindrop(Random& random) {
    const Filter surface = Filter::bandpass(octaves_between(1500, 12'000, random), 0.9);
    Signal drop = burst(random.between(0.003, 0.012), surface, random);
    if (chance(0.2, random)) {
        const Signal ring = bubble(octaves_between(0.25, 1.6, random), 0.2);
        add_at(drop, random.between(0.004, 0.02), ring, 0.25);
    }
    return drop;
}

/// A heavy drop on a leaf, which is too limp to ring for long.
Signal leaf_tap(Random& random) {
    return strike({octaves_between(350, 1300, random), 0.014}, std::span(plate_ratios).first(5), random);
}

/// Bubbles that break away one after another from the same place.
Signal gurgle(Random& random) {
    const double radius = octaves_between(4, 16, random);
    Signal stream;
    double time = 0;
    for (int count = count_between(4, 18, random); count > 0; --count) {
        const Signal one = bubbles(0.55 * radius, 1.4 * radius)(random);
        add_at(stream, time, one, random.between(0.2, 1));
        time += octaves_between(0.015, 0.16, random);
    }
    return stream;
}

}  // namespace

Planes fountain(std::size_t frames, Random& random) {
    const Loop silence(1, frames, random);
    const Loop spray = silence.sparks(9000).through(Filter::bandpass(3500, 0.5));
    return silence.with({0}, silence.scatter(900, {24}, bubbles(0.6, 4.5)).gusting(9, 0.35))
        .with({-6}, silence.scatter(200, {16}, raindrop).gusting(9, 0.3))
        .with({-5}, spray.through(Filter::lowpass(10'000)).gusting(25, 0.3))
        .with({-7}, silence.scatter(160, {14}, bubbles(4, 14)))
        .planes();
}

Planes rain(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop drops = silence.with({0}, silence.sparks(7000).through(Filter::bandpass(9000, 0.6)))
                           .with({-3}, silence.scatter(260, {24}, raindrop));
    return silence.with({0}, drops.gusting(5, 0.6).gusting(0.5, 0.6))
        .with({-3}, silence.sparks(12'000).through(Filter::bandpass(1300, 0.45)).gusting(0.3, 0.75))
        .with({-12}, silence.scatter(45, {18}, leaf_tap))
        .with({-6}, silence.noise().through(Filter::bandpass(80, 0.4)).gusting(0.9, 0.3))
        .planes();
}

Planes rain_roof(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    // Every drop rings the modes of one of a few sheets, in a mix that depends on where it lands.
    std::array<double, 7> sheets{};
    for (double& hertz : sheets) {
        hertz = octaves_between(170, 720, random);
    }
    const auto ping = [&](Random& luck) { return strike({one_of(sheets, luck), 0.11}, plate_ratios, luck); };
    const Loop patter = silence.sparks(1500).through(Filter::bandpass(1600, 0.6));
    return silence.with({0}, silence.scatter(130, {30}, ping))
        .with({-4}, patter.through(Filter::lowpass(5000)))
        .with({-5}, silence.sparks(900).through(Filter::bandpass(170, 1.5)))
        .gusting(0.35, 0.5)
        .with({-18}, silence.scatter(35, {18}, bubbles(1.8, 5)).gusting(3, 0.1))
        .echoing(Seconds{0.45}, {-7})
        .planes();
}

Planes underwater(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Signal surge = drift(frames, 0.45, 0.55, 1.4, random);
    const Loop swell_overhead = silence.noise().swept(Filter::resonance(170, 1.4), 170, surge);
    const Loop shrimp = silence.sparks(14).through(Filter::bandpass(2500, 1.5));
    return silence.with({0}, swell_overhead.following(surge, 1))
        .with({-7}, silence.scatter(120, {18}, bubbles(8, 30)).following(surge, 2))
        .with({-5}, silence.scatter(0.9, {12}, gurgle))
        .through(Filter::lowpass(1000))
        .with({-35}, shrimp.through(Filter::lowpass(3500)))
        .echoing(Seconds{1.1}, {-4})
        .planes();
}

}  // namespace roomtone::bank
