#pragma once

#include <array>
#include <vector>

#include "core/base/units.h"
#include "core/base/vec3.h"

namespace roomtone {

/// Rays summed by direction. Every bin covers the same solid angle and counts the same, however
/// many rays it got, so the pattern that a game casts in matters little.
struct RayBins {
    static constexpr std::size_t sectors = 8;
    static constexpr std::size_t levels = 8;
    static constexpr std::size_t size = sectors * levels;
    /// The bins from here on are at or above the horizon.
    static constexpr std::size_t first_above = size / 2;
    /// A ray cast this far from the listener is worth 1/e of one cast here.
    static constexpr double memory_metres = 8;

    /// With d the length of a ray in metres, and t its angle to the surface's normal.
    struct Bin {
        double rays = 0;
        double hits = 0;
        double blocked = 0;       ///< Hits, each weighted by its material's solidity; so are the rest.
        double distance = 0;      ///< d
        double volume = 0;        ///< d^3 / 3: the volume that a unit of solid angle sees.
        double area = 0;          ///< d^2 / cos t: the surface that it sees.
        Bands<double> absorbing;  ///< The material's absorption.

        void add(const Bin& other, double weight) noexcept;
    };

    explicit RayBins(std::size_t materials) : material_hits(size * materials) {}

    /// `direction` is a unit vector with the up coordinate last.
    [[nodiscard]] static std::size_t bin_of(Vec3 direction) noexcept;

    /// Becomes `keep` times itself, plus `other`.
    void blend(double keep, const RayBins& other) noexcept;
    void clear() noexcept;

    std::array<Bin, size> bins{};
    std::vector<float> material_hits;  ///< Every bin of the first material, then of the second.
};

}  // namespace roomtone
