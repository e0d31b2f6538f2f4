#pragma once

#include <cmath>
#include <ostream>

namespace roomtone::test {

/// Equals any number within `margin` of `value`. Unlike doctest's Approx, the margin is absolute.
struct Near {
    double value = 0;
    double margin = 0;

    friend bool operator==(double number, Near near) { return std::abs(number - near.value) <= near.margin; }
    friend std::ostream& operator<<(std::ostream& out, Near near) {
        return out << near.value << " ± " << near.margin;
    }
};

}  // namespace roomtone::test
