#pragma once

#include <optional>
#include <vector>

#include "core/model/acoustics.h"

namespace roomtone {

/// A swarm's members, in a size that does not grow with their number.
struct SwarmSample {
    /// The far ones are known by one of them in each of this many patches around the listener.
    static constexpr std::size_t patches = 128;

    struct Member {
        Vec3 position;
        /// How many it stands for.
        double count = 0;
        std::optional<std::uint32_t> id;
    };

    std::vector<Member> near;
    std::vector<Member> far;
};

/// One of the game's objects that a sound may follow.
struct Mover {
    /// From its id.
    std::size_t key = 0;
    Vec3 position;
    Vec3 velocity;
    std::optional<EventId> loop;
    Gain gain;
    float pitch = 1;
    std::optional<OwnReverb> reverb;
};

}  // namespace roomtone
