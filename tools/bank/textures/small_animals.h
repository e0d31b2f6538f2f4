#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Some seconds of a field cricket's chirps, each a few strokes of its wings.
[[nodiscard]] Signal field_cricket(Random& random);
/// A tree cricket's unbroken trill.
[[nodiscard]] Signal tree_cricket(Random& random);
/// A grasshopper's leg, rasping over its wing.
[[nodiscard]] Signal grasshopper(Random& random);
/// A cicada's tymbals, buckling hundreds of times a second.
[[nodiscard]] Signal cicada(Random& random);
/// A bee that flies by.
[[nodiscard]] Signal bee(Random& random);

/// A bout of a tree frog's two-part croaks.
[[nodiscard]] Signal tree_frog(Random& random);
/// A bout of a peeper's rising whistles.
[[nodiscard]] Signal peeper(Random& random);
/// A few of a bullfrog's low calls.
[[nodiscard]] Signal bullfrog(Random& random);

}  // namespace roomtone::bank
