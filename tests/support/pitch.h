#pragma once

#include <algorithm>

#include "support/sounds.h"

namespace roomtone::test {

/// Of a lone sine, in hertz, or zero for silence. It is the median over runs of ten cycles, so a gap in a
/// capture does not move it.
[[nodiscard]] inline double pitch_of(const Samples& samples, int rate) {
    constexpr std::size_t cycles = 10;
    std::vector<double> rises;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        if (samples[i - 1] < 0 && samples[i] >= 0) {
            rises.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
        }
    }
    std::vector<double> pitches;
    for (std::size_t i = cycles; i < rises.size(); ++i) {
        pitches.push_back(static_cast<double>(cycles) * rate / (rises[i] - rises[i - cycles]));
    }
    std::ranges::sort(pitches);
    return pitches.empty() ? 0 : pitches[pitches.size() / 2];
}

}  // namespace roomtone::test
