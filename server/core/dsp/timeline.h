#pragma once

#include "core/dsp/block.h"

namespace roomtone {

/// The newest block of a signal, and the `Past` frames before it, in one piece for a filter to run along.
template <std::size_t Past>
class Timeline {
public:
    void push(const Channel& block) noexcept {
        std::copy(samples_.end() - Past, samples_.end(), samples_.begin());
        std::copy_n(block.data(), block_frames, samples_.data() + Past);
    }

    /// The first frame of the block that was heard this long before the newest.
    [[nodiscard]] const float* delayed(std::size_t frames) const noexcept { return &samples_[Past - frames]; }

private:
    std::array<float, Past + block_frames> samples_{};
};

}  // namespace roomtone
