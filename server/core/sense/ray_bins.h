#pragma once

#include <vector>

#include "core/model/surroundings.h"
#include "core/sense/ray.h"

namespace roomtone {

/// Rays summed by direction. Every bin covers the same solid angle and counts the same, however
/// many rays it got, so the pattern that a game casts in matters little.
struct RayBins {
    static constexpr std::size_t sectors = Surroundings::sides;
    static constexpr std::size_t levels = 8;
    static constexpr std::size_t size = sectors * levels;

    /// With d the length of a ray, and t its angle to the surface's normal.
    struct Bin {
        double rays = 0;
        double hits = 0;
        double blocked = 0;       ///< Hits, each weighted by its material's solidity; so are the rest.
        double distance = 0;      ///< d
        double volume = 0;        ///< d^3 / 3: the volume that a unit of solid angle sees.
        double area = 0;          ///< d^2 / cos t: the surface that it sees.
        Bands<double> absorbing;  ///< That surface, times its absorption.
        Bands<double> absorption;

        void add(const Bin& other, double weight) noexcept;
    };

    explicit RayBins(std::size_t materials) : material_hits(size * materials) {}

    /// A level ray is in the first level above the horizon.
    [[nodiscard]] static std::size_t bin_of(Vec3 direction) noexcept;

    void add(const Ray& ray, double weight, std::span<const Material> materials,
             const Storey& storey) noexcept;
    /// Becomes `keep` times itself, plus `other`.
    void blend(double keep, const RayBins& other) noexcept;

    std::array<Bin, size> bins{};
    std::vector<double> material_hits;  ///< Every bin of the first material, then of the second.
};

}  // namespace roomtone
