#pragma once

#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/text.h"

namespace roomtone {

/// The search for a near name is slow in a large scene, and little use after so many messages.
[[nodiscard]] inline bool is_worth_suggesting(const Diagnostics& diagnostics) noexcept {
    return diagnostics.count() < 200;
}

/// The one of `names` that `name` is most likely a slip for, while that is worth looking for.
[[nodiscard]] std::optional<std::string_view> nearest_among(const auto& names, std::string_view name,
                                                            const Diagnostics& diagnostics) {
    return is_worth_suggesting(diagnostics)
               ? nearest_word(name, std::vector<std::string_view>(names.begin(), names.end()))
               : std::nullopt;
}

}  // namespace roomtone
