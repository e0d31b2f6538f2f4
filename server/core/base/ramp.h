#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/units.h"

namespace roomtone {

/// `value` one block later, on a straight line to `target` that covers `span` in `time`.
[[nodiscard]] inline float ramped(float value, float target, double span, Seconds time) noexcept {
    const double step = time > block_time ? span * (block_time / time) : HUGE_VAL;
    return std::abs(target - value) <= step ? target
                                            : value + static_cast<float>(std::copysign(step, target - value));
}

}  // namespace roomtone
