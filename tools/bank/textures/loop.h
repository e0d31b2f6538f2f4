#pragma once

#include <cstddef>
#include <functional>

#include "bank/textures/filter.h"
#include "bank/textures/synthesis.h"
#include "bank/textures/texture.h"

namespace roomtone::bank {

/// Audio on a circle. Every operation wraps around, so no frame is more of a seam than any other.
/// It starts silent, and each operation returns a new loop.
class Loop {
public:
    /// `random` must outlive the loop and all that are made from it.
    Loop(std::size_t channels, std::size_t frames, Random& random);

    /// Adds white noise, different in each channel.
    [[nodiscard]] Loop noise() const;
    /// Adds `rate` sounds a second, and at least one, each with its own time, level and pan.
    [[nodiscard]] Loop scatter(double rate, Decibels level_range,
                               const std::function<Signal(Random&)>& sound) const;
    /// Adds `layer` at an RMS of `level`.
    [[nodiscard]] Loop with(Decibels level, const Loop& layer) const;

    [[nodiscard]] Loop through(const Filter& filter) const;
    /// Lets each channel's gain wander between `floor` and 1, turning `rate` times a second.
    [[nodiscard]] Loop gusting(double rate, double floor) const;
    /// Adds reflections from buildings, different in each channel, which fall 60 dB in `decay`.
    [[nodiscard]] Loop echoing(Seconds decay, Decibels level) const;

    /// The finished audio, without DC or subsonics.
    [[nodiscard]] Planes planes() const;

private:
    [[nodiscard]] std::size_t frames() const noexcept { return planes_.front().size(); }
    [[nodiscard]] double rms() const noexcept;

    Planes planes_;
    Random* random_;
};

}  // namespace roomtone::bank
