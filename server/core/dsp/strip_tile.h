#pragma once

#include <array>

#include "core/dsp/block.h"
#include "core/dsp/layout.h"
#include "core/dsp/playhead.h"

namespace roomtone {

inline constexpr std::size_t send_bus = max_speakers;
inline constexpr std::size_t bus_count = max_speakers + 1;

/// Everything that the strips add up to.
struct alignas(64) Buses {
    Block dry;
    Channel send{};
};

/// Up to sixteen strips side by side, one in each lane of every array.
struct alignas(64) StripTile {
    static constexpr std::size_t size = max_lanes;
    using Lanes = std::array<float, size>;

    std::array<Row, size> rows;

    // The fields of StripTarget.
    Lanes target_gain{};
    Lanes target_send{};
    Lanes target_cutoff{};
    Lanes target_wall_lpf{};
    Lanes right{};
    Lanes front{};
    std::array<Lanes, 4> emphasis{};
    Lanes sudden{};

    // The fields of Strip, brought up to the end of the block by mix_tile.
    std::array<Lanes, bus_count> gains{};
    Lanes cutoff{};
    Lanes low{};
    Lanes band{};
    Lanes wall_lpf{};
    Lanes wall{};

    std::size_t count = 0;
};

/// Filters and pans the tile's rows, and adds them to the buses.
void mix_tile(StripTile& tile, const Layout& layout, Buses& buses) noexcept;

}  // namespace roomtone
