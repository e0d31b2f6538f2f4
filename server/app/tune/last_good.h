#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/base/result.h"

/// The last text of a scene that loaded. A room that plays on past a broken edit starts from it, so that a
/// power cut weeks later does not leave it silent.
namespace roomtone {

/// A name in `folder` that belongs to that scene, with no extension.
[[nodiscard]] std::filesystem::path stem_for(const std::filesystem::path& folder,
                                             const std::filesystem::path& scene);

[[nodiscard]] std::optional<std::string> last_good_text(const std::filesystem::path& folder,
                                                        const std::filesystem::path& scene);
Result<> keep_good_text(const std::filesystem::path& folder, const std::filesystem::path& scene,
                        const std::string& text);

}  // namespace roomtone
