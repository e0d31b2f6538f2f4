#pragma once

#include <cmath>
#include <optional>

#include "app/daemon/block_meter.h"

namespace roomtone {

/// A stretch of time, and the share of a block's time that rendering took in it.
struct Load {
    Seconds length{};
    double share = 0;
};

/// Tells the load from running totals.
class LoadGauge {
public:
    /// `cpu` is all the processor time that the audio thread has had. Nothing, until there are blocks to go
    /// by.
    std::optional<Load> read(const BlockTimes& times, Seconds cpu) noexcept {
        if (times.blocks < before_.blocks + 4) {
            return std::nullopt;
        }
        // A block's time counts while the thread is stopped or starved, and the thread's time counts the
        // device's work too. Only what is in both is rendering.
        const Seconds rendering = std::min(times.total - before_.total, cpu - cpu_before_);
        const Seconds played = block_time * static_cast<double>(times.blocks - before_.blocks);
        before_ = times;
        cpu_before_ = cpu;
        smoothed_ = std::lerp(smoothed_, rendering / played, 0.2);
        return Load{played, rendering / played};
    }

    /// Over the last five readings or so.
    [[nodiscard]] double smoothed() const noexcept { return smoothed_; }

private:
    BlockTimes before_;
    Seconds cpu_before_{};
    double smoothed_ = 0;
};

}  // namespace roomtone
