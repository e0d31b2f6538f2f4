#pragma once

#include "io/device/device.h"

namespace roomtone {

/// Plays nothing, at the pace of a real device.
[[nodiscard]] std::unique_ptr<Device> open_null_device(const Layout& layout);

}  // namespace roomtone
