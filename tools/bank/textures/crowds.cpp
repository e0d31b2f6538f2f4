#include "bank/textures/crowds.h"

#include "bank/textures/loop.h"
#include "bank/textures/voices.h"

namespace roomtone::bank {
namespace {

/// A heel, and the sole a moment later.
Signal footfall(Random& random) {
    Signal step = burst(0.07, Filter::bandpass(random.between(150, 500), 1.2), random);
    const Signal sole = burst(0.09, Filter::bandpass(random.between(900, 2500), 0.8), random);
    add_at(step, random.between(0.01, 0.04), sole, 0.3);
    return step;
}

Loop panic(const Loop& silence, double people) {
    return silence.with({0}, silence.scatter(people * 0.4, {12}, shout))
        .with({-4}, silence.scatter(people * 0.1, {12}, scream))
        .with({-16}, silence.scatter(people * 2, {12}, footfall));
}

}  // namespace

Planes pedestrians_small(std::size_t frames, Random& random) {
    const Loop crowd = panic(Loop(1, frames, random), 8);
    return crowd.through(Filter::lowpass(5000)).echoing(Seconds{1}, {-8}).planes();
}

Planes pedestrians_large(std::size_t frames, Random& random) {
    const Loop crowd = panic(Loop(2, frames, random), 40);
    return crowd.through(Filter::lowpass(2800)).echoing(Seconds{1.8}, {1}).planes();
}

Planes infected_small(std::size_t frames, Random& random) {
    return Loop(1, frames, random).scatter(2.2, {9}, infected_voice).echoing(Seconds{1}, {-10}).planes();
}

Planes infected_large(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({0}, silence.scatter(8, {12}, infected_voice))
        .with({-14}, silence.scatter(0.6, {8}, scream))
        .with({-14}, silence.scatter(60, {12}, footfall))
        .through(Filter::lowpass(2600))
        .echoing(Seconds{1.8}, {-1})
        .planes();
}

}  // namespace roomtone::bank
