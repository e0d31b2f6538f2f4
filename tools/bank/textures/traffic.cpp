#include "bank/textures/traffic.h"

#include "bank/textures/loop.h"
#include "bank/textures/vehicles.h"

namespace roomtone::bank {
namespace {

Signal idling(Random& random) {
    const double rpm = random.between(700, 1050);
    const Signal hunting = drift(frames_in(random.between(5, 9)), 3, 0.98 * rpm, 1.02 * rpm, random);
    return swelling(motor(hunting, random), 0.3, 0.3);
}

Signal revving(Random& random) {
    const double climb = random.between(1800, 3800);
    const Signal rpm = synthesise(frames_in(random.between(1.2, 3)), [&](double progress, std::size_t) {
        return 1300 + climb * swell(progress, 0.65, 0.35);
    });
    return swelling(motor(rpm, random), 0.4, 0.35);
}

}  // namespace

Planes traffic_idle(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({-2}, silence.scatter(0.6, {6}, idling))
        .with({0}, silence.scatter_crossing(0.4, {6}, passing_car))
        .with({-27}, silence.scatter(0.13, {6}, brake_squeal))
        .with({-16}, silence.scatter(0.35, {6}, clatter).through(Filter::lowpass(4000)))
        .echoing(Seconds{1.1}, {-5})
        .planes();
}

Planes traffic_panic(std::size_t frames, Random& random) {
    const Loop silence(2, frames, random);
    return silence.with({0}, silence.scatter(1.4, {8}, revving))
        .with({-3}, silence.scatter_crossing(0.5, {6}, passing_car))
        .with({-2}, silence.scatter(1, {12}, honk))
        .with({-6}, silence.scatter_crossing(0.35, {6}, skid))
        .through(Filter::lowpass(4500))
        .echoing(Seconds{1.5}, {-4})
        .planes();
}

Planes engine(std::size_t frames, Random& random) {
    const Loop silence(1, frames, random);
    const auto one_lap = [&](Random& luck) { return motor(drift(frames, 2, 1480, 1520, luck), luck); };
    return silence.with({0}, silence.beat(Seconds{seconds_in(frames)}, one_lap))
        .with({-21}, silence.noise().through(Filter::bandpass(1200, 0.6)).through(Filter::lowpass(5000)))
        .with({-34}, silence.hum(740, {1, 0.4}).gusting(4, 0.4))
        .planes();
}

}  // namespace roomtone::bank
