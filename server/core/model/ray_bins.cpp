#include "core/model/ray_bins.h"

#include <algorithm>

namespace roomtone {

void RayBins::Bin::add(const Bin& other, double weight) noexcept {
    rays += other.rays * weight;
    hits += other.hits * weight;
    blocked += other.blocked * weight;
    distance += other.distance * weight;
    volume += other.volume * weight;
    area += other.area * weight;
    absorbing.low += other.absorbing.low * weight;
    absorbing.mid += other.absorbing.mid * weight;
    absorbing.high += other.absorbing.high * weight;
}

std::size_t RayBins::bin_of(Vec3 direction) noexcept {
    // Slices of a sphere that are equally thick have equal areas.
    const auto level =
        static_cast<std::size_t>(std::clamp((direction.z + 1) * levels / 2, 0.0, levels - 1.0));
    const std::size_t sector = (direction.x < 0 ? 4 : 0) + (direction.y < 0 ? 2 : 0) +
                               (std::abs(direction.x) < std::abs(direction.y) ? 1 : 0);
    return level * sectors + sector;
}

void RayBins::blend(double keep, const RayBins& other) noexcept {
    for (std::size_t i = 0; i < size; ++i) {
        Bin blended = other.bins[i];
        blended.add(bins[i], keep);
        bins[i] = blended;
    }
    for (std::size_t i = 0; i < material_hits.size(); ++i) {
        material_hits[i] = material_hits[i] * static_cast<float>(keep) + other.material_hits[i];
    }
}

void RayBins::clear() noexcept {
    bins = {};
    std::ranges::fill(material_hits, 0.0F);
}

}  // namespace roomtone
