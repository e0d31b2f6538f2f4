#pragma once

#include "core/model/zone.h"

namespace roomtone {

/// 1 inside the zone and 0 outside, passing through a half on the boundary if it has a blend.
/// `point` has its up coordinate last.
[[nodiscard]] double zone_weight(const Zone& zone, Vec3 point) noexcept;

}  // namespace roomtone
