#pragma once

#include <thread>
#include <vector>

#include "io/media/stream_feed.h"

namespace roomtone {

/// The streaming thread. It serves the emptiest ring first, and looks again every few milliseconds,
/// since the audio thread may not wake it. A file that fails is reported and left; the others go on.
class Streamer {
public:
    /// `warn` is called on the streaming thread.
    Streamer(std::vector<StreamFeed> feeds, StreamFeed::Warn warn);

private:
    std::jthread thread_;
};

}  // namespace roomtone
