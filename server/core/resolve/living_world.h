#pragma once

#include <deque>

#include "core/model/play_state.h"
#include "core/resolve/branch_tree.h"
#include "core/resolve/event_player.h"
#include "core/resolve/scatter_player.h"
#include "core/resolve/swarm_player.h"

namespace roomtone {

/// All the scene's scatters, swarms and events.
class LivingWorld {
public:
    /// It reserves what it needs in `plan`, which must outlive it.
    LivingWorld(const PreparedScene& prepared, std::uint64_t seed, MixPlan& plan);

    void take_over(LivingWorld& earlier, const Continuity& continuity) noexcept;
    /// It is played in the next block.
    void fire(const EventShot& shot) noexcept;
    /// The voices that were sounding have been let go.
    void forget() noexcept;
    /// Once a block.
    void step(const Senses& senses, const BranchTree& branches, PlayState state) noexcept;

    [[nodiscard]] bool plays_in_pause(EventId event) const noexcept {
        return calls_[index_of(scene_.events[event].caller)].plays_in_pause();
    }
    [[nodiscard]] std::uint64_t calls_by(std::size_t caller) const noexcept { return calls_[caller].count(); }

private:
    const Scene& scene_;
    MixPlan& plan_;
    Tracks tracks_;
    std::deque<Calls> calls_;
    std::vector<ScatterPlayer> scatters_;
    std::vector<SwarmPlayer> swarms_;
    std::vector<EventPlayer> events_;
    std::vector<EventShot> shots_;
};

}  // namespace roomtone
