#pragma once

#include <vector>

#include "io/media/sound_file.h"

namespace roomtone {

/// What to do to the frames on either side of the place where a loop's end meets its start, so
/// that the join cannot be heard. It replaces frames and adds none, so the loop keeps its length.
struct Seam {
    /// A frame becomes itself times `keep`, plus `add`. Both run over the loop's last `reach`
    /// frames and then its first. Both are empty for a channel whose ends already match.
    struct Repair {
        std::vector<float> keep;
        std::vector<float> add;
    };

    std::size_t reach = 0;
    std::vector<Repair> repairs;  ///< One for each selected channel.
};

inline constexpr std::size_t shortest_loop = 32;

/// Reads a little from the loop's ends and middle, however long it is.
[[nodiscard]] Result<Seam> plan_seam(SoundFile& file);

}  // namespace roomtone
