#include "sim/city.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

namespace roomtone::sim {
namespace {

constexpr int rays_per_frame = 32;
constexpr double ray_range = 100;

struct Box {
    std::string_view material;
    Vec3 min;
    Vec3 max;
};

// One street, 20 m wide, runs north along x = 0 into a round park.
constexpr std::array boxes{
    // The west side of the street.
    Box{"brick", {-40, -80, 0}, {-10, 20, 24}},
    Box{"stone", {-40, 28, 0}, {-10, 84, 32}},
    Box{"brick", {-40, 92, 0}, {-10, 132, 18}},
    // The east side: the tower that the tour climbs is in the middle, and a kiosk stands before the first.
    Box{"concrete", {10, -80, 0}, {40, 48, 28}},
    Box{"glass", {10, 56, 0}, {40, 86, 68.3}},
    Box{"brick", {10, 94, 0}, {40, 132, 21}},
    Box{"metal", {8, 4, 0}, {10, 8, 2.6}},
    // The fountain's pool.
    Box{"water", {9, 187, 0}, {15, 193, 0.5}},
    // Trees: a trunk and a crown each.
    Box{"wood", {-8.4, 167.6, 0}, {-7.6, 168.4, 4}},
    Box{"foliage", {-13, 163, 4}, {-3, 173, 12}},
    Box{"wood", {-10.4, 201.6, 0}, {-9.6, 202.4, 5}},
    Box{"foliage", {-16, 196, 5}, {-4, 208, 15}},
    Box{"wood", {8.6, 273.6, 0}, {9.4, 274.4, 4}},
    Box{"foliage", {4, 269, 4}, {14, 279, 13}},
    // The tunnel: two walls, the roof and the paving.
    Box{"stone", {-12, 220, 0}, {-2.5, 260, 4}},
    Box{"stone", {2.5, 220, 0}, {12, 260, 4}},
    Box{"stone", {-12, 220, 4}, {12, 260, 6}},
    Box{"stone", {-2.5, 220, 0}, {2.5, 260, 0.02}},
};

struct Hit {
    double distance = 0;
    Vec3 normal;
    std::string_view material;
};

std::string_view ground_at(Vec3 point) {
    const bool in_park = std::hypot(point.x, point.y - 300) < 150;
    if (in_park) {
        return std::abs(point.x) < 2 ? "soil" : "grass";
    }
    return std::abs(point.x) < 6 ? "asphalt" : "concrete";
}

/// A ray is in the box once it is between all three pairs of faces, so the last that it passes is hit.
std::optional<Hit> hit_box(const Box& box, Vec3 origin, Vec3 direction) {
    Hit entry{.material = box.material};
    double exit = ray_range;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double to_min = (box.min.*axis - origin.*axis) / direction.*axis;
        const double to_max = (box.max.*axis - origin.*axis) / direction.*axis;
        if (std::min(to_min, to_max) > entry.distance) {
            entry.distance = std::min(to_min, to_max);
            entry.normal = {};
            entry.normal.*axis = -std::copysign(1.0, direction.*axis);
        }
        exit = std::min(exit, std::max(to_min, to_max));
    }
    return entry.distance < exit ? std::optional(entry) : std::nullopt;
}

Ray cast(Vec3 origin, Vec3 direction) {
    Hit nearest{.distance = ray_range};
    if (origin.z + direction.z * ray_range < 0) {
        const double distance = -origin.z / direction.z;
        nearest = {distance, {0, 0, 1}, ground_at(origin + direction * distance)};
    }
    for (const Box& box : boxes) {
        if (const auto hit = hit_box(box, origin, direction); hit && hit->distance < nearest.distance) {
            nearest = *hit;
        }
    }
    return {direction * nearest.distance, nearest.normal, nearest.material};
}

}  // namespace

std::vector<Ray> cast_rays(Vec3 origin, std::int64_t frame) {
    // A golden spiral from pole to pole. Irrational steps slide and spin it, so that each frame
    // fills the gaps left by the frames before.
    const double slide = std::fmod(0.5 + static_cast<double>(frame) * std::numbers::sqrt2, 1);
    const double spin = static_cast<double>(frame) * std::numbers::sqrt3;

    std::vector<Ray> rays;
    rays.reserve(rays_per_frame);
    for (int ray = 0; ray < rays_per_frame; ++ray) {
        const double up = 1 - 2 * (ray + slide) / rays_per_frame;
        const double across = std::sqrt(1 - up * up);
        const double azimuth = 2 * std::numbers::pi * (ray * std::numbers::phi + spin);
        rays.push_back(cast(origin, {across * std::cos(azimuth), across * std::sin(azimuth), up}));
    }
    return rays;
}

}  // namespace roomtone::sim
