#include "bank/textures/blasts.h"

#include <algorithm>

#include "bank/textures/resonators.h"
#include "bank/textures/reverberation.h"

namespace roomtone::bank {
namespace {

/// Friedlander's blast wave: a jump in pressure that lasts `seconds`, and then a longer suction.
Signal blast_wave(double seconds) {
    constexpr double lengths = 9;
    return synthesise(frames_in(lengths * seconds), [](double progress, std::size_t) {
        return (1 - lengths * progress) * std::exp(-lengths * progress);
    });
}

/// A crooked channel of lightning, all of which explodes at once. Each straight piece is heard for
/// as long as sound takes to travel from its nearer end to its farther: one that lies across the
/// line of sight arrives all together, as a clap.
Signal lightning_channel(double distance, double length, Random& random) {
    constexpr double piece = 4;
    std::array<double, 3> place{distance, 0, 0};
    std::array<double, 3> lean{};
    std::array<double, 3> kink{};
    Signal pressure;
    double range = distance;
    for (int count = 0; count * piece < length; ++count) {
        // It climbs to the cloud, and then spreads away inside it.
        const double spread = ease(count * piece / 2500);
        std::array<double, 3> heading{0.35 + 0.4 * spread, 0.6 * spread, 1 - spread};
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            lean[axis] = 0.985 * lean[axis] + 0.2 * hiss(random);
            kink[axis] = 0.5 * kink[axis] + 0.45 * hiss(random);
            heading[axis] += lean[axis] + kink[axis];
        }
        const double scale = piece / std::hypot(heading[0], heading[1], heading[2]);
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            place[axis] += scale * heading[axis];
        }
        const double next_range = std::hypot(place[0], place[1], place[2]);
        const double arrival = std::abs(std::min(range, next_range) - distance) / speed_of_sound;
        const std::size_t frames = frames_in(std::abs(next_range - range) / speed_of_sound) + 16;
        const double strength = random.between(0.2, 1);
        add_at(pressure, arrival, Signal(frames, 1), strength / static_cast<double>(frames));
        range = next_range;
    }
    return pressure;
}

}  // namespace

Signal gunshot(Random& random) {
    const double calibre = random.between(0.7, 1.5);
    Signal shot = blast_wave(0.0012 * calibre);
    add_at(shot, 0, burst(0.09 * calibre, Filter::lowpass(6000 / calibre), random), 0.8);
    add_at(shot, 0, strike(std::array{Mode{110 / calibre, 0.16, 0.3}, Mode{260 / calibre, 0.09, 0.25}}));
    Signal street = shot;
    // The slide comes back, and then each house front returns the shot, later and duller.
    add_at(street, 0.06, strike({1900, 0.05, 0.03}, plate_ratios, random));
    for (int wall = 1; wall <= 6; ++wall) {
        const double delay = 0.07 * (wall + random.between(0, 1));
        add_at(street, delay, filtered(shot, Filter::lowpass(3500.0 / wall)), 0.25 / wall);
    }
    // No microphone takes a shot cleanly, and the ear expects as much.
    const Signal heard = saturated(with_reverberation(street, Seconds{1.8}, {-5}), 7);
    return filtered(heard, Filter::lowpass(9000));
}

Signal thunder(Random& random) {
    const double distance = octaves_between(300, 1800, random);
    Signal pressure;
    for (const double length : {6000, 5000, 4000, 1000}) {
        const Signal branch = lightning_channel(distance, length, random);
        add_at(pressure, random.between(0.01, 0.25), branch);
    }
    pressure.resize(frames_in(8));
    // Each piece radiates an N-shaped wave, which has no steady part. The air takes the highs, and
    // takes more from what has come further.
    Filter air = Filter::lowpass(1000);
    Filter wave = Filter::highpass(42);
    const Signal heard = synthesise(pressure.size(), [&](double progress, std::size_t frame) {
        if (frame % frames_per_tuning == 0) {
            air.tune(1.1e6 / (distance + speed_of_sound * seconds_in(frame)));
        }
        return air(wave(pressure[frame])) * swell(progress, 0.004, 0.6);
    });
    return saturated(with_reverberation(heard, Seconds{2.2}, {-2}), 3);
}

}  // namespace roomtone::bank
