#pragma once

#include "core/base/result.h"
#include "io/config/machine.h"

namespace roomtone {

/// That speaker's channel in the layout. A failure holds only the cure.
[[nodiscard]] Result<std::size_t> speaker_named(std::string_view name, const Layout& layout);

/// Whether most of a TOML file's keys are a machine file's, or slips for them. A scene's are not.
[[nodiscard]] bool is_machine_file(const std::filesystem::path& path);

/// Reports all that is wrong with a machine file. It opens no file that it names, so a binaural layout
/// has no head yet.
[[nodiscard]] Machine read_machine(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace roomtone
