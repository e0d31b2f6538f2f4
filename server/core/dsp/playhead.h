#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/base/limits.h"
#include "core/dsp/block.h"
#include "core/dsp/prefilter.h"

namespace roomtone {

/// One block of one voice, with room for the interpolator's last vector to overshoot.
struct alignas(64) Row {
    std::array<float, block_frames + max_lanes> samples{};
};

/// A position in a sound, and the speed at which it moves. Both are 32.32 fixed point, so a loop
/// does not drift however long it plays.
class Playhead {
public:
    static constexpr std::size_t taps = 6;
    /// The furthest that it reads to either side of the frame that is heard.
    static constexpr std::size_t max_reach = max_prefilter_reach + taps / 2;

    /// Room to work in. The kernels may load, but not use, some vectors beyond a block's frames.
    struct alignas(64) Scratch {
        using Frames =
            std::array<float, static_cast<std::size_t>(block_frames* limits::max_pitch) + 16 * max_lanes>;
        Frames source{};
        Frames filtered{};
    };

    [[nodiscard]] std::size_t frame() const noexcept { return position_ >> 32U; }
    void jump_to(std::size_t frame) noexcept { position_ = (frame << 32U) | (position_ & (one - 1)); }

    /// In source frames for each output frame. A voice that is being heard only glides towards it,
    /// since a step in speed is a corner in the waveform.
    void change_speed(double speed, bool heard) noexcept {
        const auto step = static_cast<std::uint64_t>(static_cast<std::int64_t>(speed * 0x1p32));
        step_ = heard ? std::clamp(step, step_ - step_ / 24, step_ + step_ / 24) : step;
    }

    /// How many frames the next block moves on by.
    [[nodiscard]] std::size_t frames_ahead() const noexcept {
        return ((position_ & (one - 1)) + step_ * block_frames) >> 32U;
    }

    /// Makes the next block. `fetch(first, frames)` fills a span with the sound from frame `first` on.
    void read(const auto& fetch, Scratch& scratch, Row& out) const noexcept {
        if (step_ == one && (position_ & (one - 1)) == 0) {
            fetch(frame(), std::span<float>(out.samples).first(block_frames));
            return;
        }
        const std::span prefilter =
            prefilter_for(static_cast<float>(static_cast<std::int64_t>(step_)) * 0x1p-32F);
        const std::size_t before = prefilter.size() - 1 + taps / 2 - 1;
        const std::size_t before_start = before - std::min(before, frame());
        const auto source = std::span<float>(scratch.source).first(frames_ahead() + 2 * (before + 1));
        std::ranges::fill(source.first(before_start), 0.0F);
        fetch(frame() + before_start - before, source.subspan(before_start));
        resample(prefilter, scratch, out);
    }
    void advance() noexcept { position_ += step_ * block_frames; }

private:
    static constexpr std::uint64_t one = std::uint64_t{1} << 32U;

    void resample(std::span<const float> prefilter, Scratch& scratch, Row& out) const noexcept;

    std::uint64_t position_ = 0;
    std::uint64_t step_ = one;
};

/// Converts stored samples to floats.
void widen(std::span<const std::int16_t> samples, float scale, float* out) noexcept;

}  // namespace roomtone
