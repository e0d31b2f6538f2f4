#pragma once

#include <cmath>

namespace roomtone {

/// Doubles, because a float cannot tell metres apart 30,000 km from the origin.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    bool operator==(const Vec3&) const = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) noexcept { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) noexcept { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, double k) noexcept { return {a.x * k, a.y * k, a.z * k}; }
};

[[nodiscard]] constexpr double dot(Vec3 a, Vec3 b) noexcept {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] inline double length(Vec3 v) noexcept {
    return std::sqrt(dot(v, v));
}

/// `v` must not be zero.
[[nodiscard]] inline Vec3 normalised(Vec3 v) noexcept {
    return v * (1 / length(v));
}

/// Three unit vectors at right angles, on the game's axes.
struct Orientation {
    Vec3 right{1, 0, 0};
    Vec3 forward{0, 1, 0};
    Vec3 up{0, 0, 1};

    /// How far `v` goes to the right (x), forward (y) and up (z).
    [[nodiscard]] constexpr Vec3 local(Vec3 v) const noexcept {
        return {dot(v, right), dot(v, forward), dot(v, up)};
    }
};

struct Pose {
    Vec3 position;
    Orientation facing;
};

}  // namespace roomtone
