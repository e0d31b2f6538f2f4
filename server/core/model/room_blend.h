#pragma once

#include <cmath>

#include "core/model/mix_plan.h"

namespace roomtone {

/// Reverbs that run side by side, described as one: their powers add, and the louder has more say.
[[nodiscard]] inline Acoustics blend_of(std::span<const RoomMix> rooms) noexcept {
    Acoustics blend;
    double total = 0;
    for (const auto& [id, acoustics, weight] : rooms) {
        const Tail& tail = acoustics.tail;
        if (const double power = weight * std::pow(tail.level.value, 2); power > 0) {
            total += power;
            const auto towards = [&](Seconds from, Seconds to) {
                return Seconds{std::lerp(from.count(), to.count(), power / total)};
            };
            const Bands<Seconds>& decay = blend.tail.decay;
            blend.tail = {{towards(decay.low, tail.decay.low), towards(decay.mid, tail.decay.mid),
                           towards(decay.high, tail.decay.high)},
                          gain_of_weight(total),
                          towards(blend.tail.pre_delay, tail.pre_delay)};
        }
        for (Reflection reflection : acoustics.reflections()) {
            reflection.gain = reflection.gain * gain_of_weight(weight);
            blend.add(reflection);
        }
    }
    return blend;
}

}  // namespace roomtone
