#pragma once

#include <filesystem>
#include <memory>

#include "core/base/diagnostics.h"
#include "core/model/scene.h"
#include "io/config/scene_texts.h"

namespace roomtone {

class TomlText;

inline constexpr int scene_format = 1;

struct ReadScene {
    Scene scene;
    /// Null if it is not TOML.
    std::shared_ptr<const TomlText> document;
};

/// Reads as much of a scene as it can, and reports all that is wrong with it. It opens no sound file.
/// If there are errors, the scene is good only for finding more of them.
[[nodiscard]] ReadScene read_scene(const std::filesystem::path& path, SceneTexts& texts,
                                   Diagnostics& diagnostics);

}  // namespace roomtone
