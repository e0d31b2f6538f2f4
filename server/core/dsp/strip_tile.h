#pragma once

#include <array>

#include "core/dsp/block.h"
#include "core/dsp/panner.h"
#include "core/dsp/playhead.h"

namespace roomtone {

inline constexpr std::size_t send_bus = max_speakers;
inline constexpr std::size_t bus_count = max_speakers + 1;

/// What the strips send to one reverb.
struct alignas(64) Send {
    Channel samples{};
};

/// Up to sixteen strips side by side, one in each lane of every array.
struct alignas(64) StripTile {
    static constexpr std::size_t size = max_lanes;

    std::array<Row, size> rows;

    // The fields of StripTarget.
    Lanes target_gain{};
    Lanes target_send{};
    Lanes target_cutoff{};
    Lanes target_wall_lpf{};
    Panner::Sounds places;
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

/// Filters and pans the tile's rows, and adds them to the speakers and to a send, if there is one.
void mix_tile(StripTile& tile, const Panner& panner, Block& dry, Send* send) noexcept;

}  // namespace roomtone
