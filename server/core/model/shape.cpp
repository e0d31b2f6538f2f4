#include "core/model/shape.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace roomtone {
namespace {

double signed_distance(const Sphere& sphere, Vec3 point) {
    return length(point - sphere.center) - sphere.radius;
}

double signed_distance(const std::vector<Prism::Corner>& outline, Vec3 point) {
    const auto from_point = [&](Prism::Corner corner) {
        return Vec3{corner.x - point.x, corner.y - point.y, 0};
    };
    double nearest_squared = std::numeric_limits<double>::max();
    bool inside = false;
    Vec3 a = from_point(outline.back());
    for (const Prism::Corner corner : outline) {
        const Vec3 b = from_point(corner);
        const Vec3 edge = b - a;
        const double along = std::clamp(-dot(a, edge) / std::max(dot(edge, edge), 1e-30), 0.0, 1.0);
        const Vec3 nearest = a + edge * along;
        nearest_squared = std::min(nearest_squared, dot(nearest, nearest));
        // A ray from the point along +x crosses the outline an odd number of times if it starts inside.
        if ((a.y > 0) != (b.y > 0) && a.x - a.y * edge.x / edge.y > 0) {
            inside = !inside;
        }
        a = b;
    }
    return std::sqrt(nearest_squared) * (inside ? -1 : 1);
}

double signed_distance(const Prism& prism, Vec3 point) {
    const double across = signed_distance(prism.outline, point);
    // Feet on a floor are in the room above it, and not in the one below.
    const double vertically = std::max(prism.bottom - point.z, point.z - prism.top + 1e-9);
    return across > 0 && vertically > 0 ? length({across, vertically, 0}) : std::max(across, vertically);
}

}  // namespace

Prism box_prism(Vec3 center, Vec3 size, double degrees, const Axes& axes) {
    // A positive turn about the up axis takes x to y, or z to x where y is up, in either handedness.
    const double angle = degrees * std::numbers::pi / 180 * (axes.world.up.y == 1 ? -1 : 1);
    const Vec3 half = size * 0.5;
    Prism box{.bottom = center.z - half.z, .top = center.z + half.z};
    for (const auto& [x, y] :
         {std::pair{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}) {
        box.outline.push_back({center.x + x * std::cos(angle) - y * std::sin(angle),
                               center.y + x * std::sin(angle) + y * std::cos(angle)});
    }
    return box;
}

Bounds Bounds::joined_with(const Bounds& other) const noexcept {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)}};
}

Shape::Shape(Sphere sphere)
    : form_(sphere),
      bounds_(Bounds{sphere.center, sphere.center}.grown_by(sphere.radius)),
      volume_(4 * std::numbers::pi / 3 * std::pow(sphere.radius, 3)) {}

Shape::Shape(Prism prism) {
    // Measured from the first corner, so that an outline far from the origin keeps its precision.
    const Vec3 first{prism.outline.front().x, prism.outline.front().y, prism.bottom};
    bounds_ = {first, first};
    double area = 0;
    Vec3 last;
    for (const auto [x, y] : prism.outline) {
        const Vec3 corner{x, y, prism.top};
        bounds_ = bounds_.joined_with({corner, corner});
        area += cross(last, corner - first).z / 2;
        last = corner - first;
    }
    volume_ = std::abs(area) * (prism.top - prism.bottom);
    form_ = std::move(prism);
}

double Shape::distance_to(Vec3 point) const noexcept {
    const Sphere* const sphere = std::get_if<Sphere>(&form_);
    return sphere ? signed_distance(*sphere, point) : signed_distance(*std::get_if<Prism>(&form_), point);
}

}  // namespace roomtone
