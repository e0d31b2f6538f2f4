#pragma once

#include <algorithm>
#include <array>
#include <numbers>

#include "core/base/vec3.h"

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

/// Each corner's share of the power of a wide sound from that side. The shares sum to one.
[[nodiscard]] inline Quadrants corner_shares(Bearing bearing) noexcept {
    const float front_right = (bearing.front + bearing.right) / std::numbers::sqrt2_v<float>;
    const float front_left = (bearing.front - bearing.right) / std::numbers::sqrt2_v<float>;
    const float shared = std::max(1 - front_left * front_left - front_right * front_right, 0.0F) / 4;
    Quadrants shares{front_left, front_right, -front_right, -front_left};
    for (float& share : shares) {
        share = shared + (share > 0 ? share * share : 0);
    }
    return shares;
}

[[nodiscard]] inline Bearing bearing_of(Vec3 direction, const Orientation& listener) noexcept {
    return {static_cast<float>(dot(direction, listener.right)),
            static_cast<float>(dot(direction, listener.forward))};
}

}  // namespace roomtone
