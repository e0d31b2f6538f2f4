#include "io/media/streamer.h"

#include <algorithm>
#include <chrono>

namespace roomtone {
namespace {

/// Under the time that one chunk plays for, and a small part of a ring's.
constexpr std::chrono::milliseconds nap{80};

}  // namespace

void Streamer::add(std::vector<StreamFeed> feeds) {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(feeds, std::back_inserter(arrived_));
    added_.notify_one();
}

void Streamer::keep_fed(const std::stop_token& stop) {
    const auto urgency = [](const StreamFeed& feed) { return feed.has_room() ? feed.fullness() : 1; };
    std::vector<StreamFeed> feeds;
    while (!stop.stop_requested()) {
        {
            const std::scoped_lock lock(mutex_);
            std::ranges::move(arrived_, std::back_inserter(feeds));
            arrived_.clear();
        }
        std::erase_if(feeds, std::mem_fn(&StreamFeed::is_abandoned));
        const auto emptiest = std::ranges::min_element(feeds, {}, urgency);
        if (emptiest == feeds.end() || !emptiest->has_room()) {
            std::unique_lock lock(mutex_);
            added_.wait_for(lock, stop, nap, [this] { return !arrived_.empty(); });
        } else if (const auto done = emptiest->top_up(warn_); !done) {
            if (emptiest->hold_if_overwritten()) {
                warn_(done.error() + "; its last second repeats until the file is whole again");
            } else {
                warn_(done.error() + "; its sounds fade out, and the rest play on");
                feeds.erase(emptiest);
            }
        }
    }
}

}  // namespace roomtone
