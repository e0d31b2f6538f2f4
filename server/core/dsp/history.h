#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/dsp/block.h"

namespace roomtone {

/// The last stretch of a signal, from which a block can be read at any delay.
class History {
public:
    explicit History(std::size_t longest_delay)
        : frames_((longest_delay / block_frames + 2) * block_frames), samples_(frames_ + block_frames) {}

    void write(const Channel& block) noexcept {
        newest_ = (newest_ + block_frames) % frames_;
        std::ranges::copy(block, &samples_[newest_]);
        // The start is repeated after the end, so that every read is in one piece.
        if (newest_ == 0) {
            std::ranges::copy(block, &samples_[frames_]);
        }
    }

    /// With no delay, it is the block last written.
    [[nodiscard]] std::span<const float, block_frames> read(std::size_t delay) const noexcept {
        return std::span(samples_).subspan((newest_ + frames_ - delay) % frames_).first<block_frames>();
    }

    void clear() noexcept { std::ranges::fill(samples_, 0.0F); }

private:
    std::size_t frames_;
    std::vector<float> samples_;
    std::size_t newest_ = 0;
};

}  // namespace roomtone
