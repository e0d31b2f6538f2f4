#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace roomtone {

/// All the text that a scene is read from. Reading takes what is here, and adds the rest from the disk.
struct SceneTexts {
    std::optional<std::string> scene;
    /// Source's files and its script, by their path from the scene's folder.
    std::map<std::filesystem::path, std::string> others;

    bool operator==(const SceneTexts&) const = default;
};

[[nodiscard]] inline std::filesystem::path folder_of(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

}  // namespace roomtone
