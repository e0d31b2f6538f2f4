#pragma once

#include "core/model/mix_plan.h"
#include "core/model/soundscape_cue.h"

namespace roomtone {

/// The first sound comes after half an interval.
void begin_random_sound(RandomSound& sounds) noexcept;

/// Once a block. Gives the sound to start, when one is due.
[[nodiscard]] std::optional<Playback> step_random_sound(RandomSound& sounds, const Pose& listener) noexcept;

}  // namespace roomtone
