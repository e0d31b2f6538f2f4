#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Each gives nothing for text that is not UTF-8.
namespace roomtone {

/// One form for every case, and for accents that are part of a letter, as typed, or follow it, as in the
/// names of a Mac's files.
[[nodiscard]] std::optional<std::string> caseless(std::string_view text);

/// The same with the accents taken off.
[[nodiscard]] std::optional<std::string> unaccented(std::string_view text);

}  // namespace roomtone
