#pragma once

#include <cmath>

#include "core/base/units.h"

namespace roomtone {

/// A one-pole low-pass that runs once a block, and so takes the same time at any frame rate.
class Smoothing {
public:
    /// Follows at once.
    Smoothing() = default;
    /// Each is the time to cover 99% of a step.
    Smoothing(Seconds rise, Seconds fall) noexcept
        : rise_(share_per_block(rise)), fall_(share_per_block(fall)) {}

    /// The value one block later. It ends exactly on the target, so that silence is really silent.
    [[nodiscard]] double step(double value, double target) const noexcept {
        const double gap = target - value;
        const double share = gap > 0 ? rise_ : fall_;
        return share == 1 || std::abs(gap) < 1e-5 ? target : value + gap * share;
    }

    /// The same on a circle from 0 to `wrap`, going the short way round.
    [[nodiscard]] double step_around(double value, double target, double wrap) const noexcept {
        const double next = step(target - std::remainder(target - value, wrap), target);
        return next - wrap * std::floor(next / wrap);
    }

private:
    static double share_per_block(Seconds time) noexcept {
        return time > block_time ? 1 - std::pow(0.01, block_time / time) : 1;
    }

    double rise_ = 1;
    double fall_ = 1;
};

}  // namespace roomtone
