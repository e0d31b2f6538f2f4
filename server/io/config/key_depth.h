#pragma once

#include <optional>
#include <string_view>

#include "core/base/diagnostics.h"

namespace roomtone {

/// docs/limits.md states this.
namespace limits {
inline constexpr std::size_t key_parts = 16;
}  // namespace limits

/// toml++ bounds the depth of brackets, but not of dotted keys, and overflows the stack on a long one. So any
/// text must pass this before it is parsed.
[[nodiscard]] std::optional<Diagnostic> find_too_deep_key(std::string_view toml);

}  // namespace roomtone
