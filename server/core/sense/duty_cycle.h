#pragma once

#include <algorithm>

#include "core/base/range.h"
#include "core/base/units.h"

namespace roomtone {

/// Takes turns at 1 and at 0, each for a random time. It begins awake, part of the way through a turn.
class DutyCycle {
public:
    DutyCycle(Random random, Range awake, Range rest) noexcept
        : random_(random), awake_(awake), rest_(rest), left_(awake.draw(random_) * random_.between(0.5, 1)) {}

    /// The turn that is under way goes on, but for no longer than a new one could last.
    void take_over(const DutyCycle& earlier) noexcept {
        random_ = earlier.random_;
        resting_ = earlier.resting_;
        left_ = std::min(earlier.left_, Seconds{(resting_ ? rest_ : awake_).high});
    }

    /// Once a block.
    double next(bool running) noexcept {
        left_ -= running ? block_time : Seconds{};
        if (left_ <= Seconds{}) {
            resting_ = !resting_;
            left_ = Seconds{(resting_ ? rest_ : awake_).draw(random_)};
        }
        return resting_ ? 0 : 1;
    }

private:
    Random random_;
    Range awake_;
    Range rest_;
    Seconds left_;
    bool resting_ = false;
};

}  // namespace roomtone
