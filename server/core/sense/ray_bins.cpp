#include "core/sense/ray_bins.h"

#include <algorithm>

namespace roomtone {
namespace {

/// One ray that grazes a wall must not stand for all of the surface.
constexpr double least_cosine = 0.03;

double cosine_to_normal(const Ray& ray, const Storey& storey) {
    if (ray.normal != Vec3{}) {
        return std::abs(dot(ray.direction, ray.normal));
    }
    // What is not level is taken for an upright wall, met at the usual angle.
    constexpr double usual_cosine = 0.85;
    return storey.is_level(ray, 0.01)
               ? std::abs(ray.direction.z)
               : std::max(usual_cosine * std::hypot(ray.direction.x, ray.direction.y), 0.5);
}

}  // namespace

void RayBins::Bin::add(const Bin& other, double weight) noexcept {
    rays += other.rays * weight;
    hits += other.hits * weight;
    blocked += other.blocked * weight;
    distance += other.distance * weight;
    volume += other.volume * weight;
    area += other.area * weight;
    for (const auto band : all_bands<double>) {
        absorbing.*band += other.absorbing.*band * weight;
        absorption.*band += other.absorption.*band * weight;
    }
}

std::size_t RayBins::bin_of(Vec3 direction) noexcept {
    // Slices of a sphere that are equally thick have equal areas.
    const auto level =
        static_cast<std::size_t>(std::clamp((direction.z + 1) * levels / 2, 0.0, levels - 1.0));
    return level * sectors + Surroundings::side_of(direction);
}

void RayBins::add(const Ray& ray, double weight, std::span<const Material> materials,
                  const Storey& storey) noexcept {
    const std::size_t bin = bin_of(ray.direction);
    bins[bin].rays += weight;
    if (!ray.material) {
        return;
    }
    const auto& [name, absorption, solidity] = materials[*ray.material];
    const double area = ray.length * ray.length / std::max(cosine_to_normal(ray, storey), least_cosine);
    bins[bin].hits += weight;
    bins[bin].add({.blocked = 1,
                   .distance = ray.length,
                   .volume = ray.length * ray.length * ray.length / 3,
                   .area = area,
                   .absorbing = {area * absorption.low, area * absorption.mid, area * absorption.high},
                   .absorption = absorption},
                  weight * solidity);
    material_hits[*ray.material * size + bin] += weight;
}

void RayBins::blend(double keep, const RayBins& other) noexcept {
    for (std::size_t i = 0; i < size; ++i) {
        Bin blended = other.bins[i];
        blended.add(bins[i], keep);
        bins[i] = blended;
    }
    for (std::size_t i = 0; i < material_hits.size(); ++i) {
        // What was left behind must end at zero, not in denormal numbers.
        material_hits[i] = (material_hits[i] > 1e-9 ? material_hits[i] * keep : 0) + other.material_hits[i];
    }
}

}  // namespace roomtone
