#include "bank/textures/places.h"

#include "bank/textures/birds.h"
#include "bank/textures/vehicles.h"
#include "bank/textures/wind.h"

namespace roomtone::bank {
namespace {

/// Thousands of tyres and fans, of which distance leaves little but the bass.
Loop far_city(const Loop& silence) {
    return silence.noise()
        .through(Filter::bandpass(105, 0.6))
        .through(Filter::lowpass(2000))
        .gusting(0.8, 0.45);
}

}  // namespace

Planes city(std::size_t frames, Random& random) {
    const Loop silence(4, frames, random);
    const Loop streets = silence.with({0}, silence.scatter_crossing(0.5, {7}, passing_car))
                             .with({-12}, silence.scatter(0.25, {8}, honk).through(Filter::lowpass(1800)))
                             .with({-10}, silence.scatter(1.3, {12}, clatter).through(Filter::lowpass(6000)))
                             .with({-25}, silence.scatter(0.25, {8}, brake_squeal));
    // The keynote: every transformer and air conditioner in town hums on the same mains.
    const Loop keynote = silence.hum(120, {1, 0.7, 0.2}).gusting(1.2, 0.25);
    return silence.with({0}, far_city(silence))
        .with({0}, streets.echoing(Seconds{1.8}, {-2}))
        .with({-12}, keynote)
        .planes();
}

Planes park(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind breeze(silence, 0.7, random);
    const Loop far_birds = silence.scatter(0.8, {10}, birdsong).through(Filter::lowpass(4500));
    return silence.with({0}, silence.scatter(0.4, {7}, birdsong).echoing(Seconds{1.1}, {-6}))
        .with({-8}, far_birds.echoing(Seconds{1.5}, {4}))
        .with({-13}, breeze.rustle(4000, 3500))
        .with({-2}, far_city(silence))
        .planes();
}

Planes rooftop(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    const Wind air(silence, 0.8, random);
    return silence.with({-1}, air.buffeting())
        .with({-1}, air.rush(230))
        .with({-13}, air.singing({480, 830}))
        .with({-6}, far_city(silence).through(Filter::lowpass(700)))
        .planes();
}

}  // namespace roomtone::bank
