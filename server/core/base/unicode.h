#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace roomtone {

/// With `?` for each byte that is not UTF-8. Protobuf refuses a whole message over one such byte.
[[nodiscard]] std::string as_utf8(std::string text);

/// One form for every case, and for accents that are part of a letter, as typed, or follow it, as in the
/// names of a Mac's files. Nothing for text that is not UTF-8.
[[nodiscard]] std::optional<std::string> caseless(std::string_view text);

/// The same with the accents taken off.
[[nodiscard]] std::optional<std::string> unaccented(std::string_view text);

}  // namespace roomtone
