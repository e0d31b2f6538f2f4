#pragma once

#include <span>

#include "core/model/mix_plan.h"
#include "core/model/prepared_scene.h"
#include "core/sense/crowd_sensor.h"

namespace roomtone {

/// Open at the listener, and `distant_hz` at a remoteness of 1.
[[nodiscard]] Hertz distance_lowpass(double distant_hz, double remoteness) noexcept;

/// Fills in the rows of `stems` that belong to the crowd's tiers. `whole` is the crowd's own mix.
void mix_crowd(const Crowd& crowd, const HeardCrowd& heard, SoundMix whole, Signals signals,
               std::span<const PreparedScene::Tap> taps, std::span<StemMix> stems) noexcept;

}  // namespace roomtone
