#pragma once

#include <array>

#include "core/base/units.h"
#include "core/model/ids.h"

namespace roomtone {

/// What is left of a sound behind a wall.
struct Transmission {
    float volume = 1;
    /// The gain at 5 kHz, on top of the volume.
    float lpf = 1;
};

struct FadeTimes {
    Seconds volume{};
    Seconds lpf{};
};

/// The zones that the listener hears from: one, or on a blended border several.
struct Whereabouts {
    struct Part {
        ZoneId zone = world_zone;
        ZoneId kind = world_zone;
        float share = 0;
        Transmission exterior;
    };

    /// The shares of those in use sum to one.
    std::array<Part, 8> parts;
    std::size_t part_count = 0;

    // The last border that was crossed, of those that fade by time.
    Part entered;
    FadeTimes entered_times;
    FadeTimes left_times;
    /// The last change was a step across a blended border, which has no time of its own.
    bool by_distance = false;

    /// Counts every change, of this or of the zone map.
    std::uint32_t version = 0;
    /// Counts the teleports, which skip all fades.
    std::uint32_t jumps = 0;
};

}  // namespace roomtone
