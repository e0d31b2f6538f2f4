#pragma once

#include <span>

#include "core/dsp/block.h"

namespace roomtone {

/// Adds a block of `samples`, filtered by `response`, to `out`. It reads back from `samples` for as long as
/// the response lasts. For a few hundred taps, the plain sum in vectors is quicker than an FFT.
void add_convolution(const float* samples, std::span<const float> response, Channel& out) noexcept;

}  // namespace roomtone
