#include "bank/textures/small_animals.h"

#include "bank/textures/oscillator.h"
#include "bank/textures/resonators.h"

namespace roomtone::bank {
namespace {

/// A tone that slides by `slide` of its pitch, with a trace of overtones.
Signal whistle(double seconds, double hertz, double slide) {
    return synthesise(frames_in(seconds), [&](double progress, std::size_t) {
        const double turns = hertz * seconds * progress * (1 + slide * progress / 2);
        return (sine(turns) + 0.025 * sine(2 * turns) + 0.035 * sine(3 * turns)) * swell(progress, 0.3, 0.45);
    });
}

/// Pulses from the larynx, which ring the vocal sac.
Signal croak(double seconds, double pulse_rate, std::span<const Mode> sac, Random& random) {
    const Signal pulse = swelling(strike(sac), 0.08, 0.1);
    return swelling(train(pulse, seconds, 1 / pulse_rate, 0.04, random), 0.45, 0.2);
}

/// An animal calls for a while, starting softly, and then rests.
Signal bout(const Signal& call, double seconds, double period, Random& random) {
    const Signal calls = train(call, seconds * random.between(0.7, 1.3), period, 0.12, random);
    return swelling(calls, 0.15, 0.02);
}

}  // namespace

Signal field_cricket(Random& random) {
    // The scraper slows as the wings close, so each stroke falls in pitch.
    const double period = random.between(0.02, 0.032);
    const Signal stroke = whistle(0.65 * period, random.between(4250, 4800), -0.07);
    const Signal chirp = train(stroke, period * random.between(2.5, 5.5), period, 0.02, random);
    return bout(swelling(chirp, 0.3, 0.05), 7, random.between(0.36, 0.55), random);
}

Signal tree_cricket(Random& random) {
    const double period = random.between(0.016, 0.024);
    const Signal stroke = whistle(0.8 * period, random.between(3900, 4700), -0.04);
    return swelling(train(stroke, random.between(3, 6), period, 0.03, random), 0.2, 0.2);
}

Signal grasshopper(Random& random) {
    const Signal peg = strike(
        std::array{Mode{random.between(6000, 8000), 0.002}, Mode{random.between(9000, 12'000), 0.0015}});
    const double period = octaves_between(0.06, 0.16, random);
    const Signal stroke = swelling(train(peg, 0.6 * period, 0.0013, 0.5, random), 0.5, 0.3);
    return swelling(train(stroke, random.between(1.2, 3), period, 0.04, random), 0.6, 0.05);
}

Signal cicada(Random& random) {
    const double hertz = random.between(4300, 5800);
    const Signal click = strike(std::array{Mode{hertz, 0.004}, Mode{1.4 * hertz, 0.002, 0.5}});
    const double period = random.between(0.1, 0.2);
    const Signal throb = swelling(train(click, 1.3 * period, 0.0035, 0.12, random), 0.4, 0.5);
    return swelling(train(throb, random.between(5, 8), period, 0.02, random), 0.5, 0.3);
}

Signal bee(Random& random) {
    const std::size_t frames = frames_in(random.between(2, 3.5));
    const double wingbeat = random.between(170, 240);
    const Signal effort = drift(frames, 5, 0.94, 1.06, random);
    Oscillator wings(18, random, [](int harmonic) { return 1 / (1 + harmonic * harmonic / 9.0); });
    return synthesise(frames, [&](double progress, std::size_t frame) {
        const double nearness = swell(progress, 0.5, 0.5);
        return wings(wingbeat * effort[frame] * (1.03 - 0.06 * ease(progress))) * nearness * nearness;
    });
}

Signal tree_frog(Random& random) {
    const double hertz = random.between(1700, 2600);
    const double pulse_rate = random.between(60, 110);
    std::array sac{Mode{hertz, 0.014}, Mode{0.48 * hertz, 0.018, 0.5}, Mode{1.5 * hertz, 0.006, 0.2}};
    Signal call = croak(random.between(0.12, 0.2), pulse_rate, sac, random);
    sac.front().hertz *= 1.1;
    add_at(call, seconds_in(call.size()) + 0.035, croak(0.07, 1.2 * pulse_rate, sac, random));
    return bout(call, 4, random.between(0.6, 1), random);
}

Signal peeper(Random& random) {
    const double seconds = random.between(0.09, 0.15);
    const Signal peep = whistle(seconds, random.between(2500, 2950), 0.14);
    return bout(peep, 5, random.between(0.7, 1.1), random);
}

Signal bullfrog(Random& random) {
    const double hertz = random.between(190, 260);
    const std::array sac{Mode{hertz, 0.05}, Mode{5.3 * hertz, 0.02, 0.45}};
    const Signal call = croak(random.between(0.45, 0.65), hertz / 2.1, sac, random);
    return bout(call, 3, random.between(0.95, 1.3), random);
}

}  // namespace roomtone::bank
