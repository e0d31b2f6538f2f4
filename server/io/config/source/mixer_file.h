#pragma once

#include "core/model/desk.h"
#include "io/config/counts.h"
#include "io/config/source/tokens.h"

namespace roomtone::source {

/// Whether a top-level block of this name is one that only a mixer file has.
[[nodiscard]] bool is_mixer_section(std::string_view name);

/// Adds a soundmixers.txt, of either dialect, to the desk.
Counts read_mixer_file(Text text, Desk& desk, Diagnostics& diagnostics);

}  // namespace roomtone::source
