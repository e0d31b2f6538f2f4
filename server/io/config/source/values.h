#pragma once

#include "core/base/range.h"
#include "core/base/vec3.h"
#include "io/config/source/tokens.h"

namespace roomtone::source {

// As in Source, a value is its longest numeric prefix, or else 0. Unlike there, a slip gets a warning.

/// It is held between `min` and `max`.
[[nodiscard]] double number_in(const Token& value, double min, double max, Diagnostics& diagnostics);
/// One number, or two with a comma between them. Source's names for volumes and pitches count too.
[[nodiscard]] Range range_in(const Token& value, double max, Diagnostics& diagnostics);
/// A range in dB, or one of the SNDLVL_ names.
[[nodiscard]] Range sound_level_in(const Token& value, Diagnostics& diagnostics);
/// The sound levels that a range of attenuations stands for.
[[nodiscard]] Range attenuation_in(const Token& value, Diagnostics& diagnostics);
/// Three numbers, with commas or spaces between them.
[[nodiscard]] std::optional<Vec3> point_in(const Token& value, Diagnostics& diagnostics);

}  // namespace roomtone::source
