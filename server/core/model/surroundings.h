#pragma once

#include <vector>

#include "core/model/acoustics.h"

namespace roomtone {

/// The place around the listener, as far as rays can tell. Lengths are in metres.
struct Surroundings {
    /// The width and height of the open air.
    static constexpr double boundless = 100;
    static constexpr std::size_t sides = 8;

    /// Until there is a ray, the rest means nothing.
    bool known = false;
    /// The share of the sky that is hidden, most of all overhead. The ground is not a roof.
    double indoor = 0;
    /// The side of a cube of the same volume.
    double size = 0;
    /// Across its narrowest way.
    double width = 0;
    double height = 0;
    /// Each material's share of what was hit, by solid angle.
    std::vector<double> materials;
    /// Each side's share of the openings. They sum to 0 in a sealed room.
    std::array<double, sides> openings{};
    /// Its tail's level is that of a closed room, still to be scaled by `indoor`.
    Acoustics acoustics;

    /// With the up coordinate last.
    [[nodiscard]] static Vec3 direction_of_side(std::size_t side) noexcept {
        constexpr double major = 0.9238795325112867;
        constexpr double minor = 0.3826834323650898;
        const bool steep = side % 2 == 1;
        return {(steep ? minor : major) * (side / 4 == 1 ? -1 : 1),
                (steep ? major : minor) * (side / 2 % 2 == 1 ? -1 : 1), 0};
    }

    [[nodiscard]] static std::size_t side_of(Vec3 direction) noexcept {
        return (direction.x < 0 ? 4 : 0) + (direction.y < 0 ? 2 : 0) +
               (std::abs(direction.x) < std::abs(direction.y) ? 1 : 0);
    }
};

}  // namespace roomtone
