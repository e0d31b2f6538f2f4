#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "io/media/stream_feed.h"

namespace roomtone {

/// The streaming thread. It serves the emptiest ring first, and looks again every so often,
/// since the audio thread may not wake it. A file that fails is reported and left; the others go on.
class Streamer {
public:
    /// `warn` is called on the streaming thread.
    explicit Streamer(StreamFeed::Warn warn) : warn_(std::move(warn)) {}

    /// Each is kept for as long as anything else holds its ring.
    void add(std::vector<StreamFeed> feeds);

private:
    void keep_fed(const std::stop_token& stop);

    StreamFeed::Warn warn_;
    std::mutex mutex_;
    std::condition_variable_any added_;
    std::vector<StreamFeed> arrived_;  ///< Guarded by `mutex_`.
    std::jthread thread_{[this](const std::stop_token& stop) { keep_fed(stop); }};
};

}  // namespace roomtone
