#pragma once

#include "core/model/soundscape.h"

namespace roomtone::source {

/// Once every file is in: finds what each playsoundscape names, and holds the result to the limits.
void link_soundscapes(Soundscapes& soundscapes, Severity of_cycle, Diagnostics& diagnostics);

}  // namespace roomtone::source
