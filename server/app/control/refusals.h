#pragma once

#include <string_view>

namespace roomtone {

/// `ctl` knows this one, and adds a cure.
inline constexpr std::string_view unknown_token = "that is not one of this daemon's tokens";

}  // namespace roomtone
