#pragma once

#include "core/dsp/block.h"

namespace roomtone {

/// Adds `channel` to `sum`, at a gain that goes from `from`, at the frame before the block, to `to` at its
/// last.
void add_ramped(const Channel& channel, float from, float to, Channel& sum) noexcept;

}  // namespace roomtone
