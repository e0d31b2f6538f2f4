#pragma once

#include <optional>
#include <string>

#include "core/model/parameter.h"

namespace roomtone {

/// A kind of place, known by its width and height. The signal space.NAME is the listener's likeness to it.
struct Space {
    std::string name;
    double width = 0;
    double height = 0;
    double range = 0;
    std::optional<ReverbId> reverb;
};

inline constexpr Parameter space_size_parameter{
    "size", Unit::length, 0, limits::magnitude, {required, required}, "Its [width, height]."};

inline constexpr auto space_fields = std::to_array<Field<Space>>({
    {&Space::range,
     {"range",
      Unit::length,
      1e-3,
      limits::magnitude,
      {required},
      "How far the sensed width and height may be from its size, and still be wholly such a space."}},
});

}  // namespace roomtone
