#pragma once

#include "core/model/scene.h"
#include "io/config/table_reader.h"

namespace roomtone {

/// Reads [alone]. It does not open the script.
[[nodiscard]] Alone read_alone(TableReader& top_level);

/// Reads [clock], if there is one.
[[nodiscard]] std::optional<ClockVariables> read_clock(TableReader& top_level);

}  // namespace roomtone
