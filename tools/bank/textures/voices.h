#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// One to three syllables, yelled.
[[nodiscard]] Signal shout(Random& random);
[[nodiscard]] Signal scream(Random& random);

/// Mostly talk, and now and then a laugh.
[[nodiscard]] Signal idle_voice(Random& random);
/// A shout or a scream.
[[nodiscard]] Signal panic_voice(Random& random);
/// A growl, a moan or a shriek.
[[nodiscard]] Signal infected_voice(Random& random);

}  // namespace roomtone::bank
