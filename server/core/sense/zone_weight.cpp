#include "core/sense/zone_weight.h"

#include <algorithm>
#include <limits>

namespace roomtone {
namespace {

// Distances here are to the boundary, and negative inside it.

double distance_to(const Sphere& sphere, Vec3 point) {
    return length(point - sphere.center) - sphere.radius;
}

double distance_to(const std::vector<Prism::Corner>& outline, Vec3 point) {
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

double distance_to(const Prism& prism, Vec3 point) {
    const double across = distance_to(prism.outline, point);
    const double vertically = std::max(prism.bottom - point.z, point.z - prism.top);
    return across > 0 && vertically > 0 ? length({across, vertically, 0}) : std::max(across, vertically);
}

}  // namespace

double zone_weight(const Zone& zone, Vec3 point) noexcept {
    const Sphere* const sphere = std::get_if<Sphere>(&zone.shape);
    const double distance =
        sphere ? distance_to(*sphere, point) : distance_to(*std::get_if<Prism>(&zone.shape), point);
    if (zone.blend == 0) {
        return distance <= 0 ? 1 : 0;
    }
    return std::clamp(0.5 - distance / zone.blend, 0.0, 1.0);
}

}  // namespace roomtone
