#pragma once

#include "core/base/diagnostics.h"

namespace roomtone {

/// The search for a near name is slow in a large scene, and little use after so many messages.
[[nodiscard]] inline bool is_worth_suggesting(const Diagnostics& diagnostics) noexcept {
    return diagnostics.count() < 200;
}

}  // namespace roomtone
