#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// One song, of one of six kinds of bird.
[[nodiscard]] Signal birdsong(Random& random);

}  // namespace roomtone::bank
