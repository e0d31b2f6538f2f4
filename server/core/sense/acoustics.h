#pragma once

#include "core/model/axes.h"
#include "core/sense/outline.h"
#include "core/sense/survey.h"

namespace roomtone {

/// The tail that such a place would have, at the level of a closed one.
[[nodiscard]] Tail tail_of(const Survey& place) noexcept;

/// With the reflections of a sound beside the listener: off the nearest walls and the ceiling, and
/// under the sky back and forth across a street.
[[nodiscard]] Acoustics acoustics_of(const Survey& place, std::span<const Outline::Wall> walls,
                                     double ceiling, const Axes& axes);

/// The reverb for a sound in such a place. Nothing if that is out of doors.
[[nodiscard]] std::optional<OwnReverb> own_reverb_of(const Survey& place) noexcept;

}  // namespace roomtone
