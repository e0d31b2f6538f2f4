#pragma once

#include <array>
#include <string_view>

#include "sim/vec3.h"

namespace roomtone::sim {

/// When things happen, in seconds from the start.
namespace cue {
inline constexpr double first_panic = 9;
inline constexpr double panic_spreads = 17;
inline constexpr double horde = 26;
inline constexpr double park = 42;
inline constexpr double fountain = 46;
inline constexpr double tunnel = 53;
inline constexpr double daylight = 61;
inline constexpr double teleport = 64;
inline constexpr double climb = 66;
inline constexpr double roof = 77;
inline constexpr double end = 82;
}  // namespace cue

struct Stage {
    double start = 0;
    std::string_view title;
};

inline constexpr std::array stages{
    Stage{0, "a street, with idling traffic"},
    Stage{cue::first_panic, "a few people panic on the right"},
    Stage{cue::panic_spreads, "the panic spreads, and reaches the traffic"},
    Stage{cue::horde, "an infected horde comes from behind"},
    Stage{cue::park, "into the park"},
    Stage{cue::fountain, "past the fountain, on the right"},
    Stage{cue::tunnel, "through a stone tunnel"},
    Stage{cue::daylight, "out in the open again"},
    Stage{cue::teleport, "a teleport back to the street"},
    Stage{cue::climb, "up the side of a tower"},
    Stage{cue::roof, "the rooftop, 70 m up"},
};

struct Pose {
    Vec3 position;
    Vec3 forward;
};

[[nodiscard]] Pose listener_at(double time);

}  // namespace roomtone::sim
