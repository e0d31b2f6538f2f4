#pragma once

#include "app/daemon/keys.h"
#include "io/device/device.h"

namespace roomtone {

/// The daemon's first words: what it plays on, where it listens, and how to tune it.
void announce(const Device& device, std::uint16_t port, std::uint16_t web_port, const Keys& keys);

}  // namespace roomtone
