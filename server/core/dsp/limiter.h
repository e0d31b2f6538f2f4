#pragma once

#include <array>

#include "core/dsp/timeline.h"

namespace roomtone {

/// A look-ahead true-peak limiter, linked across speakers so that it never shifts the image.
/// It holds -1 dBTP. Below -2 dBTP it only delays: every sample comes out unchanged.
///
/// The gain is decided for cells of a few frames, and ramped across each.
class Limiter {
    static constexpr std::size_t cell_frames = 16;
    static constexpr std::size_t attack_cells = 8;
    /// A peak holds the gain for longer than a cycle of 50 Hz, or the bass would be distorted.
    static constexpr std::size_t hold_cells = 72;
    /// The peak detector looks this far to each side of a sample.
    static constexpr std::size_t reach = 16;

public:
    static constexpr std::size_t delay_frames = attack_cells * cell_frames + reach;

    explicit Limiter(std::size_t speakers) noexcept;

    void process(Block& block) noexcept;

    [[nodiscard]] Gain gain() const noexcept { return {static_cast<float>(1 - cut_)}; }

private:
    using Taps = std::array<float, 2 * reach>;

    void raise_to_true_peaks(const Timeline<delay_frames>& timeline, Channel& peaks) const noexcept;
    /// Takes the peak of the newest cell, and returns the cut at the end of the cell now leaving.
    double next_cut(float peak) noexcept;

    std::size_t speakers_;
    std::array<Timeline<delay_frames>, max_speakers> timelines_{};
    std::array<Taps, 3> between_samples_{};  ///< Interpolators for four times the sample rate.
    float greatest_overshoot_ = 1;
    float last_sample_peak_ = 0;

    // A cut is one minus a gain, so that doing nothing is exactly zero.
    std::array<double, hold_cells> needed_cuts_{};
    std::array<double, attack_cells> held_cuts_{};  ///< Newest first.
    std::size_t next_cell_ = 0;
    double cut_ = 0;
};

}  // namespace roomtone
