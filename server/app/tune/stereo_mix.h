#pragma once

#include <vector>

#include "core/dsp/layout.h"

namespace roomtone {

/// Any layout's frames, as a browser plays them.
[[nodiscard]] std::vector<std::int16_t> in_stereo(const std::vector<float>& interleaved,
                                                  const Layout& layout);

}  // namespace roomtone
