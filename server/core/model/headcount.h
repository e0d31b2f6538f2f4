#pragma once

#include <array>

#include "core/base/vec3.h"

namespace roomtone {

/// Sums over a group of objects, as the listener faces. Its size does not grow with the group.
struct Headcount {
    double count = 0;
    std::array<double, 4> by_quadrant{};
    Vec3 offsets;  ///< To the right, forward and up.
    double distances = 0;
    // Over its tally's nearest members only.
    double nearest = 0;
    double nearness = 0;  ///< Of one over the distance.

    constexpr void add(const Headcount& other, double share) noexcept {
        count += other.count * share;
        for (std::size_t i = 0; i < by_quadrant.size(); ++i) {
            by_quadrant[i] += other.by_quadrant[i] * share;
        }
        offsets = offsets + other.offsets * share;
        distances += other.distances * share;
        nearest += other.nearest * share;
        nearness += other.nearness * share;
    }
};

}  // namespace roomtone
