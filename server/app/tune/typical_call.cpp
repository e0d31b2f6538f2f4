#include "app/tune/typical_call.h"

#include "core/dsp/locator.h"

namespace roomtone {
namespace {

struct Spot {
    double distance = 0;
    double count = 0;
};

TypicalCall average(std::span<const Spot> spots, const Caller& caller, const Scene& scene,
                    const Report& report) {
    const Falloff falloff{caller.law, caller.falloff[0].at(report.signals),
                          caller.falloff[1].at(report.signals), caller.sound.sound_level};
    Locator locator(1, scene.world.axes.metre);
    TypicalCall call{.distance = {limits::magnitude, 0}};
    double power = 0;
    for (const auto& [distance, count] : spots) {
        locator.place(0, {distance, 0, 0}, falloff.full_within, falloff.silent_beyond);
        locator.locate({}, {}, 1);
        const double gain = falloff.law == Falloff::Law::taper
                                ? locator.gain(0).value
                                : falloff.gain_at(distance, 1, scene.world.axes.inch()).value;
        power += count * gain * gain;
        call.count += count;
        call.distance = {std::min(call.distance.low, distance), std::max(call.distance.high, distance)};
    }
    call.gain = call.count > 0 ? std::sqrt(power / call.count) : 0;
    return call;
}

}  // namespace

TypicalCall typical_call(const Swarm& swarm, const wire::Snapshot& snapshot, const Scene& scene,
                         const Report& report) {
    const double radius = swarm.radius.at(report.signals);
    std::vector<Spot> spots;
    for (const wire::Population& population : snapshot.populations) {
        const bool counts =
            population.kind == swarm.kind && swarm.state.value_or(population.state) == population.state;
        for (std::size_t i = 0; counts && i < population.offsets.size(); ++i) {
            const double distance =
                length(population.offsets.origin + population.offsets[i] - snapshot.character);
            if (distance <= radius && population.counts[i] > 0) {
                spots.push_back({distance, population.counts[i]});
            }
        }
    }
    return average(spots, scene.caller(swarm.caller), scene, report);
}

TypicalCall typical_call(const Scatter& scatter, const Scene& scene, const Report& report) {
    constexpr int steps = 16;
    const auto along = [&](const ControlPair& range, int step) {
        return std::lerp(range[0].at(report.signals), range[1].at(report.signals),
                         static_cast<double>(step) / steps);
    };
    std::vector<Spot> spots;
    for (int out = 0; out <= steps; ++out) {
        for (int up = 0; up <= steps; ++up) {
            spots.push_back({std::hypot(along(scatter.distance, out), along(scatter.height, up)), 1});
        }
    }
    return average(spots, scene.caller(scatter.caller), scene, report);
}

}  // namespace roomtone
