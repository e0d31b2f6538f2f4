#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace roomtone {

/// A fixed delay, used a run of frames at a time.
class DelayLine {
public:
    explicit DelayLine(std::size_t frames) : samples_(frames) {}

    [[nodiscard]] std::size_t frames() const noexcept { return samples_.size(); }

    /// What comes out next. At most `frames()` of it exists.
    void read(std::span<float> out) const noexcept {
        const std::size_t before_wrap = std::min(out.size(), frames() - next_);
        std::copy_n(samples_.data() + next_, before_wrap, out.data());
        std::copy_n(samples_.data(), out.size() - before_wrap, out.data() + before_wrap);
    }

    /// Takes the place of what has just been read.
    void write(std::span<const float> in) noexcept {
        const std::size_t before_wrap = std::min(in.size(), frames() - next_);
        std::copy_n(in.data(), before_wrap, samples_.data() + next_);
        std::copy_n(in.data() + before_wrap, in.size() - before_wrap, samples_.data());
        next_ = (next_ + in.size()) % frames();
    }

    void clear() noexcept { std::ranges::fill(samples_, 0.0F); }

private:
    std::vector<float> samples_;
    std::size_t next_ = 0;
};

}  // namespace roomtone
