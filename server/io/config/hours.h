#pragma once

#include "core/base/result.h"
#include "core/model/week.h"

namespace roomtone {

/// From such as "Mon-Sat 9-17", "Fri, Sat 22:30-2", "Sun" for all that day, or "9-12, 13-17" for every day.
/// A span that ends before it begins runs past midnight.
[[nodiscard]] Result<std::vector<Range>> parse_hours(std::string_view text);

/// From such as "Sat 8:59", "8:59:30" on Monday, or "Sat" at noon.
[[nodiscard]] Result<WeekTime> parse_week_time(std::string_view text);

}  // namespace roomtone
