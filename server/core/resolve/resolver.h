#pragma once

#include <vector>

#include "core/model/mix_plan.h"
#include "core/model/prepared_scene.h"
#include "core/resolve/branch_tree.h"
#include "core/resolve/living_world.h"
#include "core/resolve/mix_desk.h"
#include "core/resolve/reverb_choice.h"
#include "core/resolve/soundscape_player.h"
#include "core/sense/senses.h"

namespace roomtone {

/// The second step of the engine: from signals to what each sound should be doing.
class Resolver {
public:
    Resolver(const PreparedScene& prepared, std::uint64_t seed);

    void take_over(Resolver& earlier, const Continuity& continuity) noexcept;
    /// Drops what belongs to the old place, or to the old game.
    void forget(Arrival arrival) noexcept;
    /// Leaves the last cue in its place.
    void begin(SoundscapeCue& cue) noexcept;

    /// Once a block. `loudest` has the gain of each mix rule's loudest sound, in the block before.
    void resolve(const Senses& senses, std::span<const float> loudest, PlayState state, Gain pause) noexcept;

    /// The game's soundscape, or else that of the highest zone that has one.
    [[nodiscard]] SoundscapeWish wish(const Senses& senses) const noexcept;

    [[nodiscard]] LivingWorld& living() noexcept { return living_; }
    [[nodiscard]] const LivingWorld& living() const noexcept { return living_; }
    [[nodiscard]] const MixPlan& plan() const noexcept { return plan_; }

private:
    [[nodiscard]] std::optional<MixerId> choose_mixer(const Senses& senses,
                                                      std::optional<SoundscapeId> soundscape) const noexcept;
    void mix_emitters(Signals signals) noexcept;

    const PreparedScene& prepared_;
    BranchTree branches_;
    MixDesk desk_;
    ReverbChoice reverb_;
    SoundscapePlayer soundscapes_;
    MixPlan plan_;
    LivingWorld living_;
    /// The emitters with a branch or a curve come first in the plan. The rest are worked out once.
    std::size_t changing_emitters_ = 0;
    bool first_block_ = true;
    std::uint32_t run_ = 0;
    /// A teleport has called for another soundscape, which is to begin without a fade.
    bool cutting_ = false;
};

}  // namespace roomtone
