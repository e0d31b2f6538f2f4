#pragma once

#include "bank/casting.h"
#include "core/model/axes.h"

namespace roomtone::bank {

inline constexpr const char* scene_file = "scene.toml";
inline constexpr const char* walk_file = "walk.toml";

/// The texts of those two files.
struct FirstScene {
    std::string scene;
    std::string walk;
};

/// Lays the parts out along a street, each at a level that suits its role, with a walk that visits them.
/// `sounds` is their folder, from the scene's.
[[nodiscard]] FirstScene write_first_scene(std::span<const Part> parts, const std::string& sounds,
                                           const Axes& axes);

}  // namespace roomtone::bank
