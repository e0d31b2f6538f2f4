#pragma once

#include <array>
#include <cstdint>

#include "core/dsp/block.h"

namespace roomtone {

/// One side of a Linkwitz-Riley crossover of the fourth order. The two sides are in phase at every
/// frequency, so they add up to the level that went in.
class CrossoverFilter {
public:
    enum class Keeps : std::uint8_t { lows, highs };

    CrossoverFilter(Keeps keeps, Hertz frequency) noexcept;

    void process(Channel& channel) noexcept;

private:
    // Doubles, because the poles of a filter for the bass lie very near to one.
    double outer_ = 0;
    double middle_ = 0;
    std::array<double, 2> feedback_{};
    /// Of each of two like Butterworth sections.
    std::array<std::array<double, 2>, 2> states_{};
};

}  // namespace roomtone
