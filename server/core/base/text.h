#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace roomtone {

/// A user's text in quotes, with control characters escaped, so that it cannot pose as a line of a log.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The same without the quotes.
[[nodiscard]] std::string printable(std::string_view text);

/// In lower case and with forward slashes: the form in which Source compares names and paths.
[[nodiscard]] std::string folded(std::string_view text);

/// The candidate that `word` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view word,
                                                           std::span<const std::string_view> candidates);

/// The cure for a word that is not among `candidates`: the nearest, or else the list.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace roomtone
