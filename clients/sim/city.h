#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/vec3.h"

namespace roomtone::sim {

struct Ray {
    Vec3 end;  ///< From where it was cast.
    Vec3 normal;
    std::string_view material;  ///< Empty if it hit nothing.
};

/// Casts rays evenly all around `origin`, which is in open air. Each frame has its own directions.
[[nodiscard]] std::vector<Ray> cast_rays(Vec3 origin, std::int64_t frame);

}  // namespace roomtone::sim
