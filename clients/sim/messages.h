#pragma once

#include <cstdint>
#include <vector>

#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::sim {

/// What the game says in one frame, at `rate` frames a second: any plays, and then a snapshot.
[[nodiscard]] std::vector<v1::ClientMessage> messages_of_frame(std::int64_t frame, int rate);

[[nodiscard]] constexpr double time_of_frame(std::int64_t frame, int rate) noexcept {
    return static_cast<double>(frame) / rate;
}

}  // namespace roomtone::sim
