#pragma once

#include <string>
#include <utility>

#include <fmt/core.h>
#include <tl/expected.hpp>

namespace roomtone {

/// A value, or a sentence that tells the user why there is none. Bugs assert instead.
template <typename T = void>
using Result = tl::expected<T, std::string>;

template <typename... Args>
[[nodiscard]] tl::unexpected<std::string> failure(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

/// Hands a failure up to a caller whose Result holds another type.
template <typename T>
[[nodiscard]] tl::unexpected<std::string> failure(const Result<T>& failed) {
    return tl::unexpected(failed.error());
}

}  // namespace roomtone
