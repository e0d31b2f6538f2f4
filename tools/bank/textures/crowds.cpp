#include "bank/textures/crowds.h"

#include <array>

#include "bank/textures/loop.h"
#include "bank/textures/oscillator.h"

namespace roomtone::bank {
namespace {

/// One call from one throat.
struct Cry {
    double seconds = 1;
    double pitch = 300;  ///< Hertz, at the top of its arch.
    double throat = 1;   ///< A factor on the formants: below 1 is a larger body.
    double syllable_rate = 1;
    double waver = 0;  ///< How far the pitch strays, as a share of it.
    double rasp = 0;   ///< From 0, a clear voice, to 1, a rattle.
    double breath = 0;
};

/// A buzz through three formants, which wander among the open vowels.
Signal utter(const Cry& cry, Random& random) {
    constexpr std::size_t frames_between_retunings = 128;
    const std::size_t frames = frames_in(cry.seconds);
    const Signal jaw = drift(frames, cry.syllable_rate, 0.15, 1, random);
    const double tongue_from = random.between(1000, 1900);
    const double tongue_to = random.between(1000, 1900);
    const Signal waver = drift(frames, 14, 1 - cry.waver, 1 + cry.waver, random);
    const Signal rattle = drift(frames, 110, -cry.rasp, cry.rasp, random);
    const double fall = random.between(0.1, 0.4);

    Oscillator folds(static_cast<int>(4500 / cry.pitch), random, [](int n) { return 1.0 / n; });
    std::array formants{Filter::bandpass(700, 4), Filter::bandpass(1400, 7),
                        Filter::bandpass(2700 * cry.throat, 8)};

    return synthesise(frames, [&](double progress, std::size_t frame) {
        if (frame % frames_between_retunings == 0) {
            formants[0].tune(cry.throat * (400 + 480 * jaw[frame]));
            formants[1].tune(cry.throat * (tongue_from + (tongue_to - tongue_from) * progress));
        }
        // A cry leaps up to its note, and sags as the breath runs out.
        const double arch = 0.7 + 0.2 * ease(progress * 5) + 0.15 * jaw[frame] - fall * progress * progress;
        const double buzz = folds(cry.pitch * arch * waver[frame] * (1 + 0.12 * rattle[frame]));
        const double source = (buzz + cry.breath * hiss(random)) * (1 + rattle[frame]);
        const double voice = formants[0](source) + formants[1](source) + 0.7 * formants[2](source);
        return voice * jaw[frame] * swell(progress, 0.08, 0.3);
    });
}

Signal shout(Random& random) {
    return utter({.seconds = random.between(0.35, 1.1),
                  .pitch = random.between(200, 430),
                  .throat = random.between(0.95, 1.15),
                  .syllable_rate = 8,
                  .waver = 0.03,
                  .rasp = 0.15,
                  .breath = 0.3},
                 random);
}

Signal scream(Random& random) {
    return utter({.seconds = random.between(0.7, 1.7),
                  .pitch = random.between(560, 1050),
                  .throat = random.between(1.15, 1.3),
                  .syllable_rate = 2,
                  .waver = 0.035,
                  .rasp = 0.35,
                  .breath = 0.5},
                 random);
}

Signal growl(Random& random) {
    return utter({.seconds = random.between(0.8, 2.2),
                  .pitch = random.between(60, 150),
                  .throat = random.between(0.55, 0.85),
                  .syllable_rate = 3,
                  .waver = 0.12,
                  .rasp = 0.95,
                  .breath = 1.2},
                 random);
}

Signal footfall(Random& random) {
    Filter sole = Filter::bandpass(random.between(200, 900), 1.2);
    return synthesise(frames_in(0.06), [&](double progress, std::size_t) {
        return sole(hiss(random)) * (1 - progress) * swell(progress, 0.04, 0.96);
    });
}

Loop panic(const Loop& silence, double people) {
    return silence.with({0}, silence.scatter(people * 0.55, {10}, shout))
        .with({-3}, silence.scatter(people * 0.14, {10}, scream))
        .with({-15}, silence.scatter(people * 2.5, {12}, footfall));
}

}  // namespace

Planes pedestrians_small(std::size_t frames, Random& random) {
    return panic(Loop(1, frames, random), 8).echoing(Seconds{0.8}, {-9}).planes();
}

Planes pedestrians_large(std::size_t frames, Random& random) {
    const Loop crowd = panic(Loop(2, frames, random), 50);
    return crowd.through(Filter::lowpass(3200)).echoing(Seconds{1.6}, {-1}).planes();
}

Planes infected_small(std::size_t frames, Random& random) {
    return Loop(1, frames, random).scatter(2.4, {9}, growl).echoing(Seconds{0.8}, {-10}).planes();
}

Planes infected_large(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({0}, silence.scatter(11, {12}, growl))
        .with({-13}, silence.scatter(0.8, {8}, scream))
        .with({-14}, silence.scatter(80, {12}, footfall))
        .through(Filter::lowpass(2800))
        .echoing(Seconds{1.6}, {-2})
        .planes();
}

}  // namespace roomtone::bank
