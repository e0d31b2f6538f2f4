#pragma once

#include <ctime>
#include <functional>
#include <optional>

#include "core/model/week.h"

namespace roomtone {

class Controller;

/// What the clock on the wall shows, that long after the start.
using WallClock = std::function<WeekTime(Seconds now)>;

/// In this machine's time zone, as that is now.
[[nodiscard]] WeekTime local_time(std::time_t time);

/// Tells the controller the time of day, in a message each second, so that a recording has it too.
class Timekeeper {
public:
    /// With an empty clock it does nothing.
    Timekeeper(Controller& controller, WallClock clock) : controller_(controller), clock_(std::move(clock)) {}

    /// Call it before the controller's own.
    void tick(Seconds now);

private:
    Controller& controller_;
    WallClock clock_;
    std::optional<WeekTime> told_;
};

}  // namespace roomtone
