#include "bank/textures/wilds.h"

#include "bank/textures/birds.h"
#include "bank/textures/resonators.h"
#include "bank/textures/small_animals.h"
#include "bank/textures/wind.h"

namespace roomtone::bank {
namespace {

/// The faint rumble that is there on the stillest night.
Loop still_air(const Loop& silence) {
    return silence.with({0}, silence.noise().through(Filter::bandpass(85, 1.6)))
        .with({-12}, silence.noise().through(Filter::bandpass(700, 0.9)))
        .through(Filter::lowpass(3500))
        .gusting(0.8, 0.6);
}

Signal plop(Random& random) {
    return bubble(random.between(3, 8), 0.7);
}

}  // namespace

Planes wind(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.8, random);
    return silence.with({0}, air.buffeting())
        .with({-1}, air.rush(230))
        .with({-14}, air.singing({420, 760}))
        .with({-30}, air.rustle(1500, 3500))
        .planes();
}

Planes wind_thin(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.7, random);
    return silence.with({-11}, air.buffeting())
        .with({0}, air.rush(950))
        .with({-1}, air.singing({780, 1240, 1900}))
        .planes();
}

Planes desert(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.9, random);
    return silence.with({-3}, air.buffeting())
        .with({0}, air.rush(380))
        .with({-11}, air.singing({240}))
        .with({-12}, air.rustle(6000, 6000))
        .planes();
}

Planes prairie(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.7, random);
    const Loop insects = silence.with({-4}, silence.scatter(0.9, {14}, grasshopper))
                             .with({-8}, silence.scatter(0.25, {6}, cicada))
                             .with({-12}, silence.scatter(0.4, {8}, field_cricket));
    return silence.with({-5}, air.rustle(14'000, 2400))
        .with({0}, air.rush(220))
        .with({-3}, insects.echoing(Seconds{0.5}, {-8}))
        .with({-16}, silence.scatter_crossing(0.1, {6}, bee))
        .planes();
}

Planes forest(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.6, random);
    const Loop far_birds = silence.scatter(0.8, {12}, birdsong).through(Filter::lowpass(4500));
    return silence.with({0}, silence.scatter(0.3, {7}, birdsong).echoing(Seconds{1.4}, {-3}))
        .with({-7}, far_birds.echoing(Seconds{1.8}, {5}))
        .with({-13}, air.rustle(4000, 3500))
        .with({-9}, air.rush(110))
        .planes();
}

Planes night(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop field = silence.with({0}, silence.scatter(1.5, {8}, field_cricket))
                           .with({0}, silence.scatter(1.2, {8}, tree_cricket));
    return silence.with({0}, silence.scatter(0.3, {4}, field_cricket).echoing(Seconds{0.5}, {-12}))
        .with({-12}, field.echoing(Seconds{1}, {3}))
        .with({-8}, still_air(silence))
        .planes();
}

Planes frogs(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Loop far_bank = silence.scatter(3, {8}, tree_frog).through(Filter::lowpass(2500));
    return silence.with({0}, silence.scatter(0.6, {9}, tree_frog))
        .with({-5}, silence.scatter(0.8, {12}, peeper))
        .with({-4}, silence.scatter(0.2, {5}, bullfrog))
        .with({-26}, silence.scatter(0.4, {10}, plop))
        .echoing(Seconds{0.9}, {-10})
        .with({-8}, far_bank.echoing(Seconds{1.4}, {4}))
        .with({-14}, still_air(silence))
        .planes();
}

}  // namespace roomtone::bank
