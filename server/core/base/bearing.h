#pragma once

#include <array>

namespace roomtone {

/// Where a sound comes from, as a point in the circle of speakers. On the rim it is as sharp as the
/// speakers allow. Towards the centre (overhead, very near, all around) it spreads over all of them.
struct Bearing {
    float right = 0;
    float front = 0;
};

/// One value for each corner: front left, front right, rear left, rear right.
using Quadrants = std::array<float, 4>;

inline constexpr Quadrants no_emphasis{1, 1, 1, 1};

}  // namespace roomtone
