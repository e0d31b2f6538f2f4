#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// A shot in a street, with its echoes.
[[nodiscard]] Signal gunshot(Random& random);
/// One stroke of lightning, from a few hundred metres to a kilometre or two away.
[[nodiscard]] Signal thunder(Random& random);

}  // namespace roomtone::bank
