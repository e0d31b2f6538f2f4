#pragma once

#include <memory>
#include <vector>

#include "core/model/clip.h"
#include "core/model/scene.h"
#include "core/model/stream_ring.h"

namespace roomtone {

/// A scene with its audio: all that the engine needs.
struct PreparedScene {
    /// Where one stem's channels arrive.
    struct Tap {
        StreamId stream{};
        std::vector<std::size_t> ring_channels;
    };

    Scene scene;
    std::vector<std::shared_ptr<StreamRing>> streams;
    std::vector<Tap> taps;                                   ///< One for each stem.
    std::vector<std::shared_ptr<const Clip>> emitter_clips;  ///< One for each emitter.
    std::vector<std::shared_ptr<const Clip>> pool_clips;     ///< One for each of the scene's clips.
};

}  // namespace roomtone
