#pragma once

#include <string_view>

#include "core/base/units.h"

namespace roomtone {

/// A program that opens a device must call `run_driver` when this is its only argument.
inline constexpr std::string_view driver_argument = "--as-audio-driver";

/// How long the driver's process may take to close its card, once its parent has hung up or died.
inline constexpr Seconds driver_closing_time{0.2};

/// The other end of a `DriverProcess`.
[[noreturn]] void run_driver();

}  // namespace roomtone
