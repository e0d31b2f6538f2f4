#pragma once

#include <string_view>
#include <vector>

#include "sim/vec3.h"

namespace roomtone::sim {

struct Inhabitant {
    std::string_view kind;
    std::string_view state;
    Vec3 position;
};

struct Honk {
    Vec3 position;
    double pitch = 1;
};

/// Everyone in the city, within earshot or not: the daemon decides who counts.
[[nodiscard]] std::vector<Inhabitant> inhabitants_at(double time);

/// The horns that sound after `from`, up to and including `to`.
[[nodiscard]] std::vector<Honk> honks_between(double from, double to);

}  // namespace roomtone::sim
