#include "bank/textures/wind.h"

#include <algorithm>

namespace roomtone::bank {

Wind::Wind(const Loop& silence, double gustiness, Random& random)
    : silence_(silence), speed_(silence.frames(), 1), random_(&random) {
    // By Kolmogorov's law, an eddy's speed goes as the cube root of its size.
    for (const double rate : {0.22, 0.55, 1.4, 3.5}) {
        const double depth = 0.33 * gustiness * std::cbrt(0.22 / rate) / (1 + rate / 2);
        add_at(speed_, 0, drift(speed_.size(), rate, -depth, depth, random), 1.2);
    }
}

Loop Wind::buffeting() const {
    return silence_.noise()
        .swept(Filter::resonance(110, 0.9), 110, speed_)
        .following(speed_, 2)
        .gusting(7, 0.25);
}

Loop Wind::rush(double hertz) const {
    const Loop eddies = silence_.noise().swept(Filter::bandpass(hertz, 1.3), hertz, speed_);
    // Above their peak, the eddies' spectrum falls faster than one filter's.
    return eddies.through(Filter::bandpass(hertz, 0.15)).following(speed_, 2);
}

Loop Wind::singing(std::initializer_list<double> notes) const {
    Loop tones = silence_;
    double level = 0;
    for (const double note : notes) {
        // Each stands in eddies of its own, and its own stiffness holds its pitch back a little.
        const Signal eddies = drift(speed_.size(), 1.1, 0.35, 0.45, *random_);
        const Signal pitch = synthesise(
            speed_.size(), [&](double, std::size_t frame) { return eddies[frame] + 0.6 * speed_[frame]; });
        const Loop tone = silence_.noise().swept(Filter::bandpass(note, 70), note, pitch);
        tones = tones.with({level}, tone.gusting(0.5, 0));
        level -= 3;
    }
    // The skirts of so narrow a filter would still hiss.
    return tones.through(Filter::lowpass(2 * std::max(notes))).following(speed_, 3);
}

Loop Wind::rustle(double rate, double hertz) const {
    const Loop collisions = silence_.sparks(rate).through(Filter::bandpass(hertz, 0.7));
    return collisions.through(Filter::lowpass(2.4 * hertz)).gusting(14, 0.35).following(speed_, 3);
}

}  // namespace roomtone::bank
