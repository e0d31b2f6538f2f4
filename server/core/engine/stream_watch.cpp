#include "core/engine/stream_watch.h"

namespace roomtone {
namespace {

/// A ring holds this many times what a fade-out needs.
constexpr std::size_t reserves_per_ring = 8;

}  // namespace

std::size_t ring_capacity(bool pitched) noexcept {
    const auto top_speed = static_cast<std::size_t>(pitched ? limits::max_pitch : 1);
    return reserves_per_ring * StreamPlayer::stall_blocks * block_frames * top_speed;
}

StreamWatch::StreamWatch(const PreparedScene& prepared) {
    for (const auto& ring : prepared.streams) {
        streams_.push_back({ring.get(), ring->capacity() / reserves_per_ring});
    }
}

void StreamWatch::look(Engine& engine) noexcept {
    for (std::size_t i = 0; i < streams_.size(); ++i) {
        Watched& stream = streams_[i];
        // Coming back takes more in hand than going on does, or a slow disk would stutter.
        const bool stalled = stream.ring->filled() < stream.reserve * (stream.stalled ? 4 : 1);
        if (stalled != stream.stalled) {
            stream.stalled = stalled;
            Input stall = StreamStall{static_cast<StreamId>(i), stalled};
            engine.apply(stall);
        }
    }
}

}  // namespace roomtone
