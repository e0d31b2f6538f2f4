#pragma once

#include <atomic>
#include <vector>

#include "core/base/random.h"
#include "core/dsp/crossover.h"
#include "core/dsp/layout.h"

namespace roomtone {

/// The layout's channels, clockwise from the front left, with any LFE last.
[[nodiscard]] std::vector<std::size_t> clockwise_channels(const Layout& layout);

/// Plays a band of noise on one channel after another, with a pause before each and after the last.
class SpeakerTour {
public:
    /// As an RMS, against full scale.
    static constexpr Decibels level{-30};
    /// Longer than any speaker's delay and most devices' buffers.
    static constexpr Seconds pause{0.4};

    SpeakerTour(const Layout& layout, const std::vector<std::size_t>& channels, Seconds each);

    /// Audio thread. The others may be called on any.
    void render(Block& out) noexcept;

    /// How many of the channels have begun to sound.
    [[nodiscard]] std::size_t begun() const noexcept { return begun_; }
    [[nodiscard]] bool is_over() const noexcept { return is_over_; }
    /// Fades out, and leaves the rest unplayed.
    void cut_short() noexcept { cut_short_ = true; }

private:
    struct Turn {
        std::size_t channel = 0;
        CrossoverFilter high_pass;
        CrossoverFilter low_pass;
        float gain = 0;
    };

    std::vector<Turn> turns_;
    Seconds each_;
    Random random_{0, "speakers"};
    /// Since the last pause began.
    Seconds time_{};
    std::size_t turn_ = 0;
    /// From 0 to 1.
    float fade_ = 0;
    std::atomic<std::size_t> begun_ = 0;
    std::atomic<bool> is_over_ = false;
    std::atomic<bool> cut_short_ = false;
};

}  // namespace roomtone
