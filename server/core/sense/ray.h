#pragma once

#include <optional>

#include "core/base/vec3.h"
#include "core/model/material.h"

namespace roomtone {

/// One of the game's rays, in metres and with the up coordinate last.
struct Ray {
    Vec3 origin;
    Vec3 direction;
    double length = 0;
    /// Which of the scene's it hit. Nothing, for a miss.
    std::optional<std::size_t> material;
    /// A unit vector, or zero if it is not known.
    Vec3 normal;
};

/// How far below and above the rays' origin the level surfaces are. Zero where none is known.
struct Storey {
    double floor = 0;
    double ceiling = 0;

    /// Whether a hit is on the floor or the ceiling. Without a normal, its height must tell.
    [[nodiscard]] bool is_level(const Ray& ray, double tolerance) const noexcept {
        if (ray.normal != Vec3{}) {
            return std::abs(ray.normal.z) > 0.7;
        }
        const double height = ray.direction.z * ray.length;
        const double surface = height < 0 ? floor : ceiling;
        return surface > 0 && std::abs(std::abs(height) - surface) < surface * tolerance;
    }
};

}  // namespace roomtone
