#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/range.h"
#include "core/base/units.h"

namespace roomtone {

inline constexpr double seconds_in_day = 24 * 3600;
inline constexpr double seconds_in_week = 7 * seconds_in_day;
inline constexpr std::array<std::string_view, 7> day_names{"monday", "tuesday",  "wednesday", "thursday",
                                                           "friday", "saturday", "sunday"};

/// What a clock on the wall shows. It jumps when that is put forward or back.
struct WeekTime {
    /// Since Monday at 0:00, and less than a week.
    double seconds = seconds_in_day / 2;

    /// From 0 up to 24.
    [[nodiscard]] double hour() const noexcept { return std::fmod(seconds, seconds_in_day) / 3600; }
    /// From 1 for Monday to 7 for Sunday.
    [[nodiscard]] int weekday() const noexcept { return static_cast<int>(seconds / seconds_in_day) + 1; }
    [[nodiscard]] WeekTime after(Seconds time) const noexcept {
        return {std::fmod(seconds + time.count(), seconds_in_week)};
    }

    bool operator==(const WeekTime&) const = default;
};

/// Opening hours, as a variable that is 1 within them and 0 outside.
struct Hours {
    std::string name;
    /// As in WeekTime. One that begins on Sunday may end past the end of the week.
    std::vector<Range> spans;

    [[nodiscard]] bool include(WeekTime time) const noexcept {
        return std::ranges::any_of(spans, [&](const Range& span) {
            return time.seconds + (time.seconds < span.low ? seconds_in_week : 0) < span.high;
        });
    }
};

/// The variables that a scene takes from the wall clock: these two, and its own hours.
struct ClockVariables {
    static constexpr std::string_view hour = "hour";
    static constexpr std::string_view weekday = "weekday";

    std::vector<Hours> hours;
};

}  // namespace roomtone
