#include "io/config/key_depth.h"

#include <algorithm>

#include <fmt/core.h>

namespace roomtone {
namespace {

/// The last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view toml, std::size_t start) {
    const char quote = toml[start];
    const bool spans_lines = toml.substr(start).starts_with(std::string(3, quote));
    const std::string delimiter(spans_lines ? 3 : 1, quote);
    std::size_t at = start + delimiter.size();
    while (at < toml.size() && !toml.substr(at).starts_with(delimiter)) {
        at += quote == '"' && toml[at] == '\\' ? 2 : 1;
    }
    // Its own text may end in quotes.
    return spans_lines ? std::min(toml.find_first_not_of(quote, at), toml.size()) - 1 : at;
}

}  // namespace

std::optional<Diagnostic> find_too_deep_key(std::string_view toml) {
    std::size_t parts = 1;
    for (std::size_t at = 0; at < toml.size(); ++at) {
        const char character = toml[at];
        if (character == '"' || character == '\'') {
            at = end_of_string(toml, at);
        } else if (character == '#') {
            at = std::min(toml.find('\n', at), toml.size()) - 1;
        } else if (character == '=' || character == ',' || character == '\n') {
            parts = 1;
        } else if (character == '.' && ++parts > limits::key_parts) {
            return Diagnostic{
                .place = {static_cast<std::uint32_t>(std::ranges::count(toml.substr(0, at), '\n') + 1)},
                .message = fmt::format("a key has more than {} parts, which is the limit", limits::key_parts),
                .cure = "put text that has dots in quotes"};
        }
    }
    return std::nullopt;
}

}  // namespace roomtone
