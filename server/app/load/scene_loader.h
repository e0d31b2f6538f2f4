#pragma once

#include <filesystem>
#include <vector>

#include "app/load/sound_stock.h"
#include "io/config/scene_texts.h"
#include "io/media/stream_feed.h"

namespace roomtone {

class TomlText;

struct LoadedScene {
    /// What games call it.
    std::string name;
    std::filesystem::path file;
    PreparedScene prepared;
    /// One for each new stream, with enough already in its ring to start on.
    std::vector<StreamFeed> feeds;
    SceneTexts texts;
    /// The parse of its own text.
    std::shared_ptr<const TomlText> document;
    /// All but the sounds of its soundscapes.
    SoundStock stock;
    Diagnostics diagnostics{""};

    /// All that it was read from.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

/// As a list of one.
[[nodiscard]] std::vector<LoadedScene> alone(LoadedScene scene);

/// Reads a scene and opens every sound in it that `earlier` lacks. All that is wrong with either goes
/// into `diagnostics`; if that holds an error, the result cannot be played. `seed` shuffles its stems.
[[nodiscard]] LoadedScene load_scene(const std::filesystem::path& path, Diagnostics& diagnostics,
                                     std::uint64_t seed = 0, SceneTexts texts = {},
                                     const SoundStock& earlier = {});

}  // namespace roomtone
