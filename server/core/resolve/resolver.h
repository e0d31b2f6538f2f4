#pragma once

#include <vector>

#include "core/model/mix_plan.h"
#include "core/model/prepared_scene.h"
#include "core/resolve/branch_tree.h"
#include "core/sense/senses.h"

namespace roomtone {

/// The second step of the engine: from signals to what each sound should be doing.
class Resolver {
public:
    explicit Resolver(const PreparedScene& prepared);

    /// Once a block.
    void resolve(const Senses& senses) noexcept;

    [[nodiscard]] const MixPlan& plan() const noexcept { return plan_; }

private:
    void mix_emitter(std::size_t index, Signals signals) noexcept;

    const PreparedScene& prepared_;
    BranchTree branches_;
    MixPlan plan_;
    /// The emitters with a branch or a curve. The rest are worked out once.
    std::vector<std::size_t> changing_emitters_;
};

}  // namespace roomtone
