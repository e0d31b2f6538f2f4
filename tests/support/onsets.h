#pragma once

#include <utility>

#include "support/recording.h"

namespace roomtone::test {

/// The times at which sound follows silence.
[[nodiscard]] inline std::vector<double> onsets(const Recording& recording) {
    std::vector<double> times;
    bool sounding = false;
    for (int step = 0; (step + 1) * 0.005 < recording.seconds(); ++step) {
        const bool loud = recording.between(step * 0.005, (step + 1) * 0.005).peak_db() > -60;
        if (!std::exchange(sounding, loud) && loud) {
            times.push_back(step * 0.005);
        }
    }
    return times;
}

}  // namespace roomtone::test
