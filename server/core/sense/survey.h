#pragma once

#include "core/sense/ray_memory.h"

namespace roomtone {

/// What the remembered rays add up to. Lengths are in metres.
struct Survey {
    double indoor = 0;
    /// The share of all directions in which sound escapes.
    double open = 1;
    double volume = 0;
    /// How far sound goes between reflections.
    double mean_free_path = 0;
    /// From 0 under the sky to 1 under a whole ceiling.
    double roofed = 0;
    double height = 0;
    /// Of the surfaces, by area.
    Bands<double> absorption;
    std::vector<double> materials;
    std::array<double, Surroundings::sides> openings{};
};

[[nodiscard]] Survey survey(const RayMemory& memory);

}  // namespace roomtone
