#pragma once

#include "io/config/walk_reader.h"
#include "io/wire/script.h"

namespace roomtone {

struct Axes;

/// What a game would send on that walk, as the text of a script. Empty if it is too long, which is reported.
[[nodiscard]] std::string script_of(const Walk& walk, const Axes& axes, Diagnostics& diagnostics);

/// The lines of a script, or of a walk through `scene`.
[[nodiscard]] std::vector<wire::ScriptLine> read_script_or_walk(const std::filesystem::path& path,
                                                                const Scene& scene, Diagnostics& diagnostics);

}  // namespace roomtone
