#pragma once

#include <span>

#include "core/base/random.h"
#include "core/model/callers.h"

namespace roomtone {

/// Picks from a pool so that no clip comes back soon, and each gets its share in the long run.
class ClipPicker {
public:
    explicit ClipPicker(std::span<const PoolClip> clips);

    /// Nothing, while all that may come next are cooling down.
    [[nodiscard]] std::optional<std::size_t> pick(Seconds now, Random& random) noexcept;

private:
    struct Record {
        double share = 0;
        /// How many picks it is owed, as of its last one.
        double credit = 0;
        std::optional<std::uint64_t> last_pick;
        Seconds ready_at{};
    };

    [[nodiscard]] double credit_of(const Record& record) const noexcept;

    std::span<const PoolClip> clips_;
    std::vector<Record> records_;
    /// How many others must come between two picks of one clip.
    std::uint64_t spacing_ = 0;
    std::uint64_t picks_ = 0;
};

}  // namespace roomtone
