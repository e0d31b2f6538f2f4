#include "bank/textures/interiors.h"

#include "bank/textures/loop.h"
#include "bank/textures/resonators.h"
#include "bank/textures/voices.h"

namespace roomtone::bank {
namespace {

constexpr std::array bar_ratios{1.0, 2.76, 5.4};
constexpr std::array bowl_ratios{1.0, 2.32, 4.25, 6.63};

/// A fork, a plate or a glass. It bounces, each time sooner and softer.
Signal clink(Random& random) {
    const bool is_cutlery = chance(0.55, random);
    const Mode lowest = is_cutlery ? Mode{random.between(2200, 4200), random.between(0.06, 0.2)}
                                   : Mode{random.between(900, 2200), random.between(0.1, 0.45)};
    const Signal ring = is_cutlery ? strike(lowest, bar_ratios, random) : strike(lowest, bowl_ratios, random);
    Signal bounces;
    double time = 0;
    double strength = 1;
    for (int count = count_between(1, 4, random); count > 0; --count) {
        add_at(bounces, time, ring, strength);
        add_at(bounces, time, burst(0.015, Filter::bandpass(5000, 0.5), random), 2 * strength);
        time += strength * random.between(0.04, 0.14);
        strength *= 0.6;
    }
    return bounces;
}

/// Something set down on a wooden table.
Signal knock(Random& random) {
    return strike({random.between(120, 260), 0.09}, plate_ratios, random);
}

/// One turn of a compressor: the piston's thump, a valve's clack and a puff of air.
Signal compressor_stroke(Random& random) {
    Signal stroke = strike(std::array{Mode{58, 0.22}, Mode{131, 0.14, 0.7}, Mode{287, 0.08, 0.4}});
    add_at(stroke, 0.11, strike({640, 0.07, 0.18}, plate_ratios, random));
    add_at(stroke, 0.14, burst(0.2, Filter::bandpass(3200, 0.9), random), 0.35);
    return stroke;
}

Signal relief_valve(Random& random) {
    const Filter nozzle = Filter::bandpass(random.between(3500, 5500), 1.2);
    return burst(random.between(1.5, 3), nozzle, random);
}

/// One stalactite's drops, which are all alike and keep nearly steady time.
Signal dripping(Random& random) {
    const Signal drip = burst(0.004, Filter::bandpass(3500, 0.8), random);
    const double radius = octaves_between(1.5, 5, random);
    const double period = octaves_between(0.7, 2.2, random);
    Signal drips;
    for (int count = 0; count < 5; ++count) {
        const double time = period * (count + random.between(0, 0.1));
        add_at(drips, time, drip, 0.6);
        // The crater closes over a bubble a moment after the impact, but not every time.
        if (chance(0.8, random)) {
            add_at(drips, time + 0.015, bubble(radius * random.between(0.85, 1.15), 0.8));
        }
    }
    return drips;
}

}  // namespace

Planes restaurant(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop far_tables = silence.scatter(7, {8}, idle_voice).through(Filter::bandpass(230, 0.9));
    return silence.with({0}, far_tables.echoing(Seconds{0.9}, {6}))
        .with({-3}, silence.scatter(1.4, {9}, idle_voice))
        .with({-13}, silence.scatter(2.2, {16}, clink))
        .with({-12}, silence.scatter(0.9, {10}, knock))
        .with({-6}, silence.noise().through(Filter::bandpass(125, 1.4)))
        .echoing(Seconds{0.7}, {-3})
        .planes();
}

Planes machine_room(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop duct = silence.noise().through(Filter::bandpass(380, 0.6)).through(Filter::lowpass(3500));
    const Loop bearing = silence.sparks(160).through(Filter::bandpass(2300, 9));
    // An induction motor slips behind the mains, so its tones beat with the transformer's.
    return silence.with({-3}, silence.beat(Seconds{0.42}, compressor_stroke))
        .with({-19}, bearing)
        .with({-20}, silence.scatter(0.1, {3}, relief_valve))
        .with({-3}, duct.gusting(9, 0.75))
        .echoing(Seconds{1.4}, {-3})
        .with({-2}, silence.hum(100, {1, 0.5, 0.4, 0.12, 0.15, 0.06}))
        .with({-5}, silence.hum(48.7, {0.8, 1, 0.3, 0.3}))
        .with({-12}, silence.hum(341, {1, 0.4, 0.2}).gusting(5, 0.5))
        .with({-24}, silence.hum(1753, {1, 0.3}).gusting(1.5, 0.3))
        .planes();
}

Planes cave(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    Loop air =
        silence.with({0}, silence.noise().through(Filter::bandpass(110, 0.8)).through(Filter::lowpass(900)));
    // Each chamber is a Helmholtz resonator, which the draught blows like a bottle.
    for (const double hertz : {67.0, 143.0, 231.0}) {
        air = air.with({-5}, silence.noise().through(Filter::bandpass(hertz, 14)).gusting(0.3, 0.1));
    }
    return silence.with({0}, silence.scatter(0.35, {10}, dripping).echoing(Seconds{3.2}, {-3}))
        .with({-7}, silence.scatter(0.9, {10}, dripping).echoing(Seconds{3.8}, {12}))
        .with({2}, air.gusting(0.25, 0.5))
        .planes();
}

}  // namespace roomtone::bank
