#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

#include "core/base/units.h"

namespace roomtone {

/// How long blocks have taken to render, since the start.
struct BlockTimes {
    /// The top of each bucket, as a share of the time that a block lasts. They are closest around a
    /// quarter, which a block should stay under. One more bucket takes the rest.
    static constexpr std::array shares{1 / 128.0, 1 / 64.0, 1 / 32.0, 1 / 16.0, 3 / 32.0, 1 / 8.0, 5 / 32.0,
                                       3 / 16.0,  7 / 32.0, 1 / 4.0,  9 / 32.0, 5 / 16.0, 3 / 8.0, 1 / 2.0,
                                       5 / 8.0,   3 / 4.0,  1.0,      2.0,      4.0,      16.0};

    std::array<std::uint64_t, shares.size() + 1> buckets{};
    std::uint64_t blocks = 0;
    Seconds total{};
    Seconds longest{};
};

/// One thread adds, and never waits. Any may read.
class BlockMeter {
public:
    /// Linux reads this clock without a system call.
    void time(const auto& render) noexcept {
        const auto start = std::chrono::steady_clock::now();
        render();
        add(std::chrono::steady_clock::now() - start);
    }

    void add(Seconds taken) noexcept {
        const auto* const bucket = std::ranges::lower_bound(BlockTimes::shares, taken / block_time);
        ++buckets_[bucket - BlockTimes::shares.begin()];
        total_ = total_.load() + taken;
        longest_ = std::max(longest_.load(), taken);
    }

    [[nodiscard]] BlockTimes read() const noexcept {
        BlockTimes times{.total = total_, .longest = longest_};
        for (std::size_t i = 0; i < buckets_.size(); ++i) {
            times.buckets[i] = buckets_[i];
            times.blocks += times.buckets[i];
        }
        return times;
    }

private:
    static_assert(std::atomic<Seconds>::is_always_lock_free);

    std::array<std::atomic<std::uint64_t>, BlockTimes::shares.size() + 1> buckets_{};
    std::atomic<Seconds> total_{};
    std::atomic<Seconds> longest_{};
};

}  // namespace roomtone
