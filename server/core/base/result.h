#pragma once

#include <expected>
#include <string>
#include <utility>

#include <fmt/core.h>

namespace roomtone {

/// A value, or a sentence that tells the user why there is none. Bugs assert instead.
template <typename T = void>
using Result = std::expected<T, std::string>;

template <typename... Args>
[[nodiscard]] std::unexpected<std::string> failure(fmt::format_string<Args...> format, Args&&... args) {
    return std::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

/// Hands a failure up to a caller whose Result holds another type.
template <typename T>
[[nodiscard]] std::unexpected<std::string> failure(const Result<T>& failed) {
    return std::unexpected(failed.error());
}

}  // namespace roomtone
