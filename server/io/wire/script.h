#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/units.h"

namespace roomtone::wire {

struct ScriptLine {
    Seconds at{};
    std::uint32_t number = 0;
    std::string bytes;  ///< A ClientMessage, as a game would have sent it.
};

/// Reads one ClientMessage in JSON from each line, and gives them in order of time. Lines that are
/// not such a message are reported. The values in them are checked later, as a live game's are.
[[nodiscard]] std::vector<ScriptLine> read_script(const std::filesystem::path& path,
                                                  Diagnostics& diagnostics);
/// The same from the text of the file that has this number in `diagnostics`.
[[nodiscard]] std::vector<ScriptLine> read_script_text(const std::string& text, std::uint32_t file,
                                                       Diagnostics& diagnostics);

}  // namespace roomtone::wire
