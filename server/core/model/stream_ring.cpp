#include "core/model/stream_ring.h"

#include <algorithm>
#include <cassert>

namespace roomtone {

StreamRing::StreamRing(std::size_t channels, std::size_t capacity)
    : channels_(channels), capacity_(capacity), samples_(channels * capacity) {}

void StreamRing::write(std::span<const float> interleaved) noexcept {
    const std::size_t frames = interleaved.size() / channels_;
    assert(filled() + frames <= capacity_);
    const std::size_t start = written_.load(std::memory_order_relaxed) % capacity_;
    const std::size_t before_wrap = std::min(frames, capacity_ - start);
    for (std::size_t channel = 0; channel < channels_; ++channel) {
        float* const plane = &samples_[channel * capacity_];
        for (std::size_t frame = 0; frame < before_wrap; ++frame) {
            plane[start + frame] = interleaved[frame * channels_ + channel];
        }
        for (std::size_t frame = before_wrap; frame < frames; ++frame) {
            plane[frame - before_wrap] = interleaved[frame * channels_ + channel];
        }
    }
    written_.fetch_add(frames, std::memory_order_release);
}

std::vector<float> StreamRing::last_written() const {
    const std::uint64_t end = written_.load(std::memory_order_relaxed);
    std::vector<float> interleaved;
    for (std::uint64_t frame = end - std::min<std::uint64_t>(end, capacity_); frame < end; ++frame) {
        for (std::size_t channel = 0; channel < channels_; ++channel) {
            interleaved.push_back(samples_[channel * capacity_ + frame % capacity_]);
        }
    }
    return interleaved;
}

void StreamRing::peek(std::size_t channel, std::size_t skip, std::span<float> out) const noexcept {
    const std::size_t frames = std::min(out.size(), std::max(filled(), skip) - skip);
    const std::size_t start = (consumed_.load(std::memory_order_relaxed) + skip) % capacity_;
    const std::size_t before_wrap = std::min(frames, capacity_ - start);
    const float* const plane = &samples_[channel * capacity_];
    std::copy_n(plane + start, before_wrap, out.data());
    std::copy_n(plane, frames - before_wrap, out.data() + before_wrap);
    std::ranges::fill(out.subspan(frames), 0.0F);
}

void StreamRing::consume(std::size_t frames) noexcept {
    consumed_.fetch_add(std::min(frames, filled()), std::memory_order_release);
}

}  // namespace roomtone
