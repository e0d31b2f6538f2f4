#pragma once

#include "io/config/source/key_values.h"

namespace roomtone::source {

/// A manifest is known by its `file` keys, since its root's name is so often misspelt.
[[nodiscard]] bool is_manifest(const std::vector<KeyValue>& blocks);

/// The values of those keys.
[[nodiscard]] std::vector<Token> manifest_entries(const std::vector<KeyValue>& blocks,
                                                  Diagnostics& diagnostics);

/// The files that an entry stands for: several if it has a *, and none, with a warning, if it is missing.
[[nodiscard]] std::vector<std::filesystem::path> files_for(const Token& entry,
                                                           const std::filesystem::path& manifest,
                                                           Shelf& shelf);

}  // namespace roomtone::source
