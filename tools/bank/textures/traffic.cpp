#include "bank/textures/traffic.h"

#include <cmath>

#include "bank/textures/loop.h"
#include "bank/textures/oscillator.h"

namespace roomtone::bank {
namespace {

/// A four-cylinder engine whose speed follows `rpm(progress)`.
template <typename Rpm>
Signal engine(double seconds, Random& random, Rpm rpm) {
    // One cycle is two turns and four firings. The harmonics between are the cylinders' unevenness.
    Oscillator exhaust(64, random, [&](int harmonic) {
        return (harmonic % 4 == 0 ? 1 : random.between(0.05, 0.4)) / (1 + harmonic / 8.0);
    });
    Filter clatter = Filter::bandpass(random.between(700, 1400), 1);
    const std::size_t frames = frames_in(seconds);
    const Signal hunting = drift(frames, 6, 0.985, 1.015, random);
    return synthesise(frames, [&](double progress, std::size_t frame) {
        const double pulse = exhaust(rpm(progress) * hunting[frame] / 120);
        return (pulse + 0.8 * clatter(pulse * hiss(random))) * swell(progress, 0.3, 0.3);
    });
}

Signal idling(Random& random) {
    const double rpm = random.between(700, 1050);
    return engine(random.between(5, 9), random, [&](double) { return rpm; });
}

Signal revving(Random& random) {
    const double climb = random.between(1800, 3800);
    return engine(random.between(1.2, 3), random,
                  [&](double progress) { return 1300 + climb * swell(progress, 0.65, 0.35); });
}

/// Tyres that brighten as they come near, over an engine that drops in pitch as it goes by.
Signal passing(Random& random) {
    const double rpm = random.between(1600, 2400);
    const Signal motor = engine(random.between(4, 7), random, [&](double progress) {
        return rpm * (1.05 - 0.1 * swell(progress / 2, 0.5, 0.5));
    });
    Filter road = Filter::bandpass(random.between(700, 1000), 0.9);
    Filter air = Filter::lowpass(1000);
    return synthesise(motor.size(), [&](double progress, std::size_t frame) {
        const double along = 7 * (progress - 0.5);
        const double nearness = 1 / std::sqrt(1 + along * along);
        if (frame % block_frames == 0) {
            air.tune(5000 * nearness);
        }
        return air(road(hiss(random)) * swell(progress, 0.3, 0.3) + 0.06 * motor[frame]) * nearness;
    });
}

/// Rubber that grips and slips hundreds of times a second, and never quite evenly.
Signal skid(Random& random) {
    const std::size_t frames = frames_in(random.between(0.6, 1.4));
    const double pitch = random.between(850, 1300);
    const Signal slip = drift(frames, 180, 0.94, 1.06, random);
    const Signal grip = drift(frames, 25, 0.3, 1, random);
    Oscillator squeal(3, random, [](int harmonic) { return 1.0 / (harmonic * harmonic); });
    Filter scrub = Filter::bandpass(pitch, 1.5);
    return synthesise(frames, [&](double progress, std::size_t frame) {
        const double tone = squeal(pitch * slip[frame] * (1 - 0.18 * progress)) * grip[frame];
        return (tone + 1.5 * scrub(hiss(random))) * swell(progress, 0.15, 0.3);
    });
}

/// Two horns about a major third apart, as most cars have.
Signal honk(std::size_t frames, Random& random) {
    const double pitch = random.between(350, 440);
    const double third = random.between(1.22, 1.27);
    const auto flare = [](int harmonic) { return 1 / (1 + std::pow(harmonic / 4.5, 3)); };
    Oscillator low(16, random, flare);
    Oscillator high(13, random, flare);
    const Signal flutter = drift(frames, 30, 0.998, 1.002, random);
    const double seconds = seconds_in(frames);
    return synthesise(frames, [&](double progress, std::size_t frame) {
        // The diaphragms run flat while they start and stop.
        const double drive = swell(progress, 0.02 / seconds, 0.05 / seconds);
        const double hertz = pitch * (0.95 + 0.05 * drive) * flutter[frame];
        return (low(hertz) + 0.8 * high(hertz * third)) * drive;
    });
}

Signal angry_honk(Random& random) {
    return honk(frames_in(0.15 * std::exp2(random.between(0, 3))), random);
}

}  // namespace

Planes traffic_idle(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({0}, silence.scatter(0.8, {6}, idling).through(Filter::highpass(45)))
        .with({-2}, silence.scatter(0.35, {6}, passing))
        .echoing(Seconds{1}, {-5})
        .planes();
}

Planes traffic_panic(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({0}, silence.scatter(1.6, {8}, revving))
        .with({-5}, silence.scatter(0.6, {6}, passing))
        .with({-3}, silence.scatter(1.2, {12}, angry_honk))
        .with({-7}, silence.scatter(0.35, {6}, skid))
        .through(Filter::lowpass(4000))
        .echoing(Seconds{1.4}, {-4})
        .planes();
}

Planes horn(std::size_t frames, Random& random) {
    Signal blast = honk(frames * 9 / 10, random);
    blast.resize(frames);
    return {blast};
}

}  // namespace roomtone::bank
