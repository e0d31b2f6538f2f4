#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// An engine whose speed in rpm follows a curve, at an RMS of 1. The speed is trimmed so that whole
/// cycles fit, and the last firings ring on past the curve's end: wrapped around, it loops.
[[nodiscard]] Signal motor(const Signal& rpm, Random& random);

/// A car that drives by, as heard from the pavement.
[[nodiscard]] Signal passing_car(Random& random);

/// One blast of a car's horn, about 0.6 s long.
[[nodiscard]] Signal horn(Random& random);
/// A car or a lorry: a tap, two taps or a long blast.
[[nodiscard]] Signal honk(Random& random);
/// Locked tyres.
[[nodiscard]] Signal skid(Random& random);
/// Two axles over a loose cover in the road.
[[nodiscard]] Signal clatter(Random& random);
/// The thin squeal of a brake disc.
[[nodiscard]] Signal brake_squeal(Random& random);

}  // namespace roomtone::bank
