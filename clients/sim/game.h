#pragma once

#include <cstdint>
#include <string>

#include "sim/tour.h"

namespace roomtone::sim {

struct Options {
    std::uint16_t port = 7460;
    bool snapshots_by_tcp = false;
    int rate = 60;  ///< Snapshots a second.
    double seconds = cue::end;
};

/// Sends the tour to the daemon as it happens. Throws std::runtime_error if the daemon is not there.
void play_live(const Options& options);

/// Writes the tour as a script, at once. Throws std::runtime_error if the file cannot be written.
void write_script(const Options& options, const std::string& path);

}  // namespace roomtone::sim
