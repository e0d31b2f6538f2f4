#pragma once

#include "core/model/desk.h"

namespace roomtone {

/// Warns of rules that an earlier one hides, and of layers' rows that can never apply.
void check_desk(const Desk& desk, Diagnostics& diagnostics);

/// A channel as rules hold it, with a warning if it looks like a slip for one of Source's.
[[nodiscard]] std::string checked_channel(std::string_view name, Place place, Diagnostics& diagnostics);

}  // namespace roomtone
