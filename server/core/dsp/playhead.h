#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/base/limits.h"
#include "core/dsp/block.h"

namespace roomtone {

/// One block of one voice, with room for the interpolator's last vector to overshoot.
struct alignas(64) Row {
    std::array<float, block_frames + max_lanes> samples{};
};

/// A position in a sound, and the speed at which it moves. Both are 32.32 fixed point, so a loop
/// does not drift however long it plays.
class Playhead {
public:
    static constexpr std::size_t taps = 8;
    /// The most frames that one block reads, and a margin for a clip's own speed being a hair over 1.
    static constexpr std::size_t max_window = static_cast<std::size_t>(block_frames * limits::max_pitch) + 64;
    /// The frames from `frame()` on. The interpolator may load, but not use, a vector beyond them.
    using Window = std::array<float, max_window + max_lanes>;

    [[nodiscard]] std::size_t frame() const noexcept { return position_ >> 32U; }
    void jump_to(std::size_t frame) noexcept { position_ = (frame << 32U) | (position_ & (one - 1)); }

    /// In source frames for each output frame. A voice that is being heard only glides towards it,
    /// since a step in speed is a corner in the waveform.
    void change_speed(double speed, bool heard) noexcept {
        const auto step = static_cast<std::uint64_t>(speed * 0x1p32);
        step_ = heard ? std::clamp(step, step_ - step_ / 24, step_ + step_ / 24) : step;
    }

    /// How many frames the next block needs in its window.
    [[nodiscard]] std::size_t window_frames() const noexcept {
        return (((position_ & (one - 1)) + step_ * block_frames) >> 32U) + taps;
    }

    /// Makes the next block from its window. What is heard lies three frames past `frame()`.
    void read(const Window& window, Row& out) const noexcept;
    void advance() noexcept { position_ += step_ * block_frames; }

private:
    static constexpr std::uint64_t one = std::uint64_t{1} << 32U;

    std::uint64_t position_ = 0;
    std::uint64_t step_ = one;
};

/// Converts stored samples to floats.
void widen(std::span<const std::int16_t> samples, float scale, float* out) noexcept;

}  // namespace roomtone
