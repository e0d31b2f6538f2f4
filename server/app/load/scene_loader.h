#pragma once

#include <filesystem>
#include <vector>

#include "core/model/prepared_scene.h"
#include "io/media/stream_feed.h"

namespace roomtone {

struct LoadedScene {
    PreparedScene prepared;
    /// One for each stream, with enough already in its ring to start on.
    std::vector<StreamFeed> feeds;
    /// All but those of its soundscapes.
    std::vector<std::filesystem::path> sound_files;
};

/// Reads a scene and opens every sound in it. All that is wrong with either goes into
/// `diagnostics`; if that holds an error, the result cannot be played. `seed` shuffles its stems.
[[nodiscard]] LoadedScene load_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                                     std::uint64_t seed = 0);

}  // namespace roomtone
