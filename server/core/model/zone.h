#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/base/vec3.h"
#include "core/model/parameter.h"

namespace roomtone {

// Shapes are held with the up coordinate last (Axes::up_last), whatever the game's axes.

struct Sphere {
    Vec3 center;
    double radius = 0;
};

/// An outline on the ground, raised between two heights. A box is one with four corners.
struct Prism {
    struct Corner {
        double x = 0;
        double y = 0;
    };

    std::vector<Corner> outline;
    double bottom = 0;
    double top = 0;
};

using Shape = std::variant<Sphere, Prism>;

/// A part of the world. The signal zone.NAME is 1 inside it and 0 outside.
struct Zone {
    std::string name;
    Shape shape;
    double blend = 0;
};

inline constexpr auto zone_fields = std::to_array<Field<Zone>>({
    {&Zone::blend,
     {"blend",
      Unit::length,
      0,
      limits::magnitude,
      {0},
      "The width of the border, centred on the boundary. At 0 the zone's signal fades by time instead."}},
});

}  // namespace roomtone
