#include "sim/tour.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace roomtone::sim {
namespace {

struct Waypoint {
    double time = 0;
    Vec3 position;
    double heading = 0;  ///< Degrees clockwise from north.
};

constexpr double ear = 1.7;

constexpr std::array to_the_park{
    Waypoint{0.5, {0, 10, ear}},
    Waypoint{cue::first_panic, {0, 34, ear}},
    Waypoint{cue::panic_spreads, {0, 44, ear}},
    Waypoint{20, {0, 50, ear}, 50},
    Waypoint{23, {0, 57, ear}, -40},
    Waypoint{cue::horde, {0, 66, ear}},
    Waypoint{32, {0, 80, ear}},
    Waypoint{33.5, {0, 83, ear}, 160},  // A look over the shoulder.
    Waypoint{35, {0, 88, ear}},
    Waypoint{cue::park, {0, 150, ear}},
    Waypoint{cue::fountain, {5, 180, ear}, 10},
    Waypoint{49, {6, 195, ear}},
    Waypoint{52, {0, 215, ear}, -15},
    Waypoint{cue::tunnel, {0, 220, ear}},
    Waypoint{cue::daylight, {0, 260, ear}},
    Waypoint{cue::teleport, {0, 274, ear}, 30},
};

constexpr std::array up_the_tower{
    Waypoint{cue::teleport + 0.5, {6, 70, ear}, 90},
    Waypoint{cue::climb, {9, 70, ear}, 90},
    Waypoint{cue::roof, {9, 70, 70}, 90},
    Waypoint{cue::roof + 0.5, {9, 70, 70}, 90},
    Waypoint{cue::end - 1, {15, 70, 70}, -60},
};

/// max(0, seconds), with the corner rounded over one second, so that speed never jumps.
double time_since(double seconds) {
    const double into_corner = std::clamp(seconds + 0.5, 0.0, 1.0);
    return into_corner * into_corner / 2 + std::max(0.0, seconds - 0.5);
}

Pose follow(std::span<const Waypoint> route, double time) {
    Vec3 position = route.front().position;
    double heading = route.front().heading;
    for (std::size_t leg = 1; leg < route.size(); ++leg) {
        const Waypoint& from = route[leg - 1];
        const Waypoint& to = route[leg];
        const double done =
            (time_since(time - from.time) - time_since(time - to.time)) / (to.time - from.time);
        position = position + (to.position - from.position) * done;
        heading += (to.heading - from.heading) * done;
    }
    const double radians = heading * std::numbers::pi / 180;
    return {position, {std::sin(radians), std::cos(radians), 0}};
}

}  // namespace

Pose listener_at(double time) {
    return time < cue::teleport ? follow(to_the_park, time) : follow(up_the_tower, time);
}

}  // namespace roomtone::sim
