#pragma once

#include <array>
#include <string_view>

#include "core/base/vec3.h"

namespace roomtone {

/// A game engine's coordinate system. Positions stay in it; only directions relative to the
/// listener, and lengths that feed the acoustics, are converted.
struct Axes {
    std::string_view name;
    /// Of a listener who has not turned.
    Orientation world;
    /// One metre, in the game's units.
    double metre = 1;

    /// Takes unit vectors at right angles.
    [[nodiscard]] constexpr Orientation orient(Vec3 forward, Vec3 up) const noexcept {
        const double handedness = dot(cross(world.forward, world.up), world.right);
        return {cross(forward, up) * handedness, forward, up};
    }

    /// One of Source's units, in the game's.
    [[nodiscard]] constexpr double inch() const noexcept { return 0.0254 * metre; }

    /// The two coordinates that are not up, in their own order, and then the one that is.
    [[nodiscard]] constexpr Vec3 up_last(Vec3 v) const noexcept {
        return world.up.y == 1 ? Vec3{v.x, v.z, v.y} : v;
    }
};

inline constexpr std::array all_axes{
    Axes{"z-up", {.right = {1, 0, 0}, .forward = {0, 1, 0}, .up = {0, 0, 1}}, 1},
    Axes{"unity", {.right = {1, 0, 0}, .forward = {0, 0, 1}, .up = {0, 1, 0}}, 1},
    Axes{"unreal", {.right = {0, 1, 0}, .forward = {1, 0, 0}, .up = {0, 0, 1}}, 100},
    Axes{"godot", {.right = {1, 0, 0}, .forward = {0, 0, -1}, .up = {0, 1, 0}}, 1},
    Axes{"source", {.right = {0, -1, 0}, .forward = {1, 0, 0}, .up = {0, 0, 1}}, 1 / 0.0254},
};

}  // namespace roomtone
