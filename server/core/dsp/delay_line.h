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
        move_on(in.size());
    }

    /// Calls `exchange(stored, sample)` for each of `samples`. It is to take what comes out of the line from
    /// `stored`, and leave there what goes in.
    void pass(std::span<float> samples, const auto& exchange) noexcept {
        while (!samples.empty()) {
            const std::size_t run = std::min(samples.size(), frames() - next_);
            float* const stored = samples_.data() + next_;
            for (std::size_t i = 0; i < run; ++i) {
                exchange(stored[i], samples[i]);
            }
            move_on(run);
            samples = samples.subspan(run);
        }
    }

    void clear() noexcept { std::ranges::fill(samples_, 0.0F); }

private:
    void move_on(std::size_t run) noexcept { next_ += next_ + run < frames() ? run : run - frames(); }

    std::vector<float> samples_;
    std::size_t next_ = 0;
};

}  // namespace roomtone
