#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace roomtone {

/// Sends one message to the daemon on this machine, and returns its answer.
[[nodiscard]] Result<std::string> ask_daemon(std::uint16_t port, std::string_view message,
                                             std::chrono::seconds patience = std::chrono::seconds(5));

}  // namespace roomtone
