#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/units.h"

namespace roomtone {

/// From 0 at `from` to 1 at `to`, with no corners.
[[nodiscard]] constexpr double smooth_step(double value, double from, double to) noexcept {
    const double along = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return along * along * (3 - 2 * along);
}

/// `value` one block later, on a straight line to `target` that covers `span` in `time`.
[[nodiscard]] inline float ramped(float value, float target, double span, Seconds time) noexcept {
    const double step = time > block_time ? span * (block_time / time) : HUGE_VAL;
    return std::abs(target - value) <= step ? target
                                            : value + static_cast<float>(std::copysign(step, target - value));
}

}  // namespace roomtone
