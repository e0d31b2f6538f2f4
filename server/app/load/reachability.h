#pragma once

#include "core/model/scene.h"

namespace roomtone {

/// Works out which sounds no state of the world could bring in. It errs towards saying that one could.
class Reachability {
public:
    explicit Reachability(const Scene& scene);

    /// Why it can never be heard, if it cannot.
    [[nodiscard]] std::optional<std::string> obstacle_to(const Sound& sound,
                                                         std::span<const Route* const> routes) const;

private:
    /// For a sound to be heard, the control must give something other than `barred`.
    struct Condition {
        const Control* control = nullptr;
        double barred = 0;
        /// Null for the sound's own.
        const Branch* branch = nullptr;

        [[nodiscard]] std::span<const Curve> curves() const;
        [[nodiscard]] std::string path() const;
    };
    using Curves = std::vector<std::pair<const Curve*, Condition>>;

    /// A point on the way down the tree: in `parent`, and past those of its branches that come before `next`.
    struct Way {
        std::optional<BranchId> parent;
        BranchId next{};
    };

    void follow_branches();
    /// Those that bear on `signal` on the way there, the nearest first.
    void add_curves_on(SignalId signal, Way way, Curves& curves) const;
    /// What these further conditions rule out, for a sound that has got so far.
    [[nodiscard]] std::optional<std::string> obstacle_in(std::initializer_list<Condition> added,
                                                         Way way) const;
    [[nodiscard]] Range range_of(const Signal& signal) const;
    [[nodiscard]] std::optional<std::string> conflict_in(const Curves& curves) const;
    [[nodiscard]] bool is_always_mixed_out(const Route& route) const;

    const Scene& scene_;
    std::vector<Range> ranges_;  ///< That each signal can take.
    /// What keeps every sound out of each branch.
    std::vector<std::optional<std::string>> obstacles_;
    /// By parent and signal, the curves of the shares that leave less for later siblings, in order.
    std::map<std::pair<std::optional<BranchId>, SignalId>, Curves> shares_;
};

}  // namespace roomtone
