#include "core/model/stream_ring.h"

#include <algorithm>
#include <cassert>

namespace roomtone {
namespace {

void pick(const float* __restrict first, std::size_t stride, std::span<float> out) noexcept {
    for (std::size_t frame = 0; frame < out.size(); ++frame) {
        out[frame] = first[frame * stride];
    }
}

}  // namespace

StreamRing::StreamRing(std::size_t channels, std::size_t capacity)
    : channels_(channels), capacity_(capacity), samples_(channels * capacity) {}

void StreamRing::write(std::span<const float> interleaved) noexcept {
    const std::size_t frames = interleaved.size() / channels_;
    assert(filled() + frames <= capacity_);
    const std::size_t start = written_.load(std::memory_order_relaxed) % capacity_ * channels_;
    const std::size_t before_wrap = std::min(interleaved.size(), samples_.size() - start);
    std::copy_n(interleaved.data(), before_wrap, samples_.data() + start);
    std::copy_n(interleaved.data() + before_wrap, interleaved.size() - before_wrap, samples_.data());
    written_.fetch_add(frames, std::memory_order_release);
}

std::vector<float> StreamRing::last_written() const {
    const std::uint64_t written = written_.load(std::memory_order_relaxed);
    const float* const first = samples_.data();
    const float* const next = first + written % capacity_ * channels_;
    std::vector<float> interleaved(next, written < capacity_ ? next : first + samples_.size());
    interleaved.insert(interleaved.end(), first, next);
    return interleaved;
}

void StreamRing::peek(std::size_t channel, std::size_t skip, std::span<float> out) const noexcept {
    const std::size_t frames = std::min(out.size(), std::max(filled(), skip) - skip);
    const std::size_t start = (consumed_.load(std::memory_order_relaxed) + skip) % capacity_;
    const std::size_t before_wrap = std::min(frames, capacity_ - start);
    pick(&samples_[start * channels_ + channel], channels_, out.first(before_wrap));
    pick(&samples_[channel], channels_, out.subspan(before_wrap, frames - before_wrap));
    std::ranges::fill(out.subspan(frames), 0.0F);
}

void StreamRing::consume(std::size_t frames) noexcept {
    consumed_.fetch_add(std::min(frames, filled()), std::memory_order_release);
}

}  // namespace roomtone
