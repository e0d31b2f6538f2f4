#include "io/media/streamer.h"

#include <algorithm>
#include <chrono>

namespace roomtone {
namespace {

void keep_fed(const std::stop_token& stop, std::vector<StreamFeed> feeds, const StreamFeed::Warn& warn) {
    const auto urgency = [](const StreamFeed& feed) { return feed.has_room() ? feed.fullness() : 1; };
    while (!stop.stop_requested() && !feeds.empty()) {
        const auto emptiest = std::ranges::min_element(feeds, {}, urgency);
        if (!emptiest->has_room()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        } else if (const auto done = emptiest->top_up(warn); !done) {
            warn(done.error() + "; its sounds fade out, and the rest play on");
            feeds.erase(emptiest);
        }
    }
}

}  // namespace

Streamer::Streamer(std::vector<StreamFeed> feeds, StreamFeed::Warn warn)
    : thread_(keep_fed, std::move(feeds), std::move(warn)) {}

}  // namespace roomtone
