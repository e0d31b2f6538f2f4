#include "bank/textures/places.h"

#include <cmath>
#include <numbers>

#include "bank/textures/loop.h"
#include "bank/textures/oscillator.h"

namespace roomtone::bank {
namespace {

/// Thousands of tyres and fans, of which distance leaves little but the bass.
Loop far_city(const Loop& silence) {
    const Loop rumble = silence.noise().through(Filter::lowpass(110));
    const Loop roar = silence.noise().through(Filter::bandpass(210, 0.7)).through(Filter::lowpass(2200));
    return silence.with({-3}, rumble).with({0}, roar.gusting(0.25, 0.55));
}

/// A run of like notes, each a whistle that slides and warbles.
Signal birdsong(Random& random) {
    const double pitch = random.between(2400, 4800);
    const double note_seconds = random.between(0.06, 0.28);
    const double notes = std::ceil(random.between(0.3, 1.5) / note_seconds);
    const double slide = random.between(-0.45, 0.35);
    const double arch = random.between(-0.5, 0.8);
    const double fall = random.between(-0.05, 0.2);
    const double sounding = random.between(0.45, 0.8);
    const std::size_t frames = frames_in(notes * note_seconds);
    const Signal warble = drift(frames, 70, 0.97, 1.03, random);
    Oscillator whistle(2, random, [](int harmonic) { return harmonic == 1 ? 1 : 0.05; });

    return synthesise(frames, [&](double progress, std::size_t frame) {
        const double note = std::fmod(progress * notes, 1) / sounding;
        if (note >= 1) {
            return 0.0;
        }
        const double bend = 1 + slide * (note - 0.5) + arch * note * (1 - note) - fall * progress;
        return whistle(pitch * bend * warble[frame]) * swell(note, 0.25, 0.45) * swell(progress, 0.3, 0.15);
    });
}

/// The air that a drop traps rings like a tiny bell, and goes sharp as it nears the surface.
Signal bubble(Random& random) {
    const double pitch = 450 * std::exp2(random.between(0, 3.3));
    const double cycles = random.between(15, 40);
    const double rise = random.between(0.05, 0.3);
    return synthesise(frames_in(cycles / pitch), [&](double progress, std::size_t) {
        const double phase = 2 * std::numbers::pi * cycles * progress * (1 + rise * progress);
        return std::sin(phase) * (1 - progress) * swell(progress, 0.04, 0.96);
    });
}

}  // namespace

Planes city(std::size_t frames, Random& random) {
    const Loop silence(4, frames, random);
    const Loop keynote = silence.noise().through(Filter::bandpass(120, 25));
    const Loop tyres = silence.noise().through(Filter::bandpass(1000, 0.8)).through(Filter::lowpass(4000));
    return silence.with({0}, far_city(silence))
        .with({-11}, keynote)
        .with({-12}, tyres.gusting(0.4, 0.15))
        .planes();
}

Planes park(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop leaves = silence.noise().through(Filter::bandpass(2200, 0.5)).through(Filter::lowpass(7000));
    return silence.with({0}, silence.scatter(1.3, {16}, birdsong).echoing(Seconds{0.9}, {-10}))
        .with({-5}, leaves.gusting(22, 0.45).gusting(0.3, 0.15))
        .with({-4}, far_city(silence))
        .planes();
}

Planes rooftop(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop buffeting = silence.noise().through(Filter::lowpass(130)).gusting(4, 0.3);
    const Loop rush = silence.noise().through(Filter::bandpass(260, 1)).through(Filter::lowpass(2500));
    Loop wind = silence.with({-1}, buffeting).with({0}, rush);
    // Each edge and railing sings its own note, and each in its own time.
    for (const double note : {430.0, 610.0, 890.0}) {
        wind = wind.with({-15}, silence.noise().through(Filter::bandpass(note, 22)).gusting(0.45, 0));
    }
    return silence.with({0}, wind.gusting(0.35, 0.15))
        .with({-7}, far_city(silence).through(Filter::lowpass(600)))
        .planes();
}

Planes fountain(std::size_t frames, Random& random) {
    const Loop silence(1, frames, random);
    const Loop spray = silence.noise().through(Filter::bandpass(3000, 0.5)).through(Filter::lowpass(9000));
    const Loop plunge = silence.noise().through(Filter::bandpass(420, 1));
    return silence.with({0}, silence.scatter(420, {26}, bubble).gusting(7, 0.4))
        .with({-2}, spray.gusting(45, 0.25))
        .with({-9}, plunge.gusting(12, 0.2))
        .planes();
}

}  // namespace roomtone::bank
