#pragma once

#include "core/model/mix_plan.h"
#include "core/sense/ray_sensor.h"

namespace roomtone {

/// The reverb that such a place would have.
[[nodiscard]] Acoustics acoustics_of(const Surroundings& place) noexcept;

}  // namespace roomtone
