#include "core/sense/ray_sensor.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace roomtone {
namespace {

constexpr Seconds memory_time{0.4};

using BinWeights = std::array<double, RayBins::size>;

/// What to multiply each bin's sums by, so that every level of the sphere with recent rays counts
/// once, and within it every bin with recent rays counts the same.
BinWeights even_out(const RayBins& history) {
    constexpr double barely_remembered = 0.02;
    BinWeights weights{};
    for (std::size_t first = 0; first < RayBins::size; first += RayBins::sectors) {
        double bins_known = 0;
        for (std::size_t i = first; i < first + RayBins::sectors; ++i) {
            weights[i] = 1 / (history.bins[i].rays + barely_remembered);
            bins_known += history.bins[i].rays * weights[i];
        }
        for (std::size_t i = first; i < first + RayBins::sectors; ++i) {
            weights[i] /= std::max(bins_known, 1.0);
        }
    }
    return weights;
}

double ratio(double part, double whole) {
    return whole > 1e-12 ? part / whole : 0;
}

}  // namespace

RaySensor::RaySensor(std::size_t materials) : history_(materials) {
    surroundings_.materials.resize(materials);
}

void RaySensor::age(Seconds time, double distance) noexcept {
    staleness_ += time / memory_time + distance / RayBins::memory_metres;
}

void RaySensor::add(const RayBins& rays) noexcept {
    history_.blend(std::exp(-std::exchange(staleness_, 0)), rays);
    empty_ = false;
    surveyed_ = false;
}

void RaySensor::forget() noexcept {
    history_.clear();
    empty_ = true;
}

const Surroundings* RaySensor::surroundings() noexcept {
    if (empty_) {
        return nullptr;
    }
    if (!std::exchange(surveyed_, true)) {
        survey();
    }
    return &surroundings_;
}

void RaySensor::survey() noexcept {
    const BinWeights weights = even_out(history_);
    RayBins::Bin all;
    RayBins::Bin above;
    for (std::size_t i = 0; i < RayBins::size; ++i) {
        (i < RayBins::first_above ? all : above).add(history_.bins[i], weights[i]);
    }
    all.add(above, 1);

    Surroundings& place = surroundings_;
    place.indoor = ratio(above.blocked, above.rays);
    place.open = 1 - ratio(all.blocked, all.rays);
    place.size = std::cbrt(4 * std::numbers::pi * ratio(all.volume, all.blocked));
    // 4V/S holds for a closed room. Out of doors a few long, grazing rays can inflate it.
    place.mean_free_path = std::min(4 * ratio(all.volume, all.area), 3 * ratio(all.distance, all.blocked));
    place.absorption = {ratio(all.absorbing.low, all.area), ratio(all.absorbing.mid, all.area),
                        ratio(all.absorbing.high, all.area)};
    for (std::size_t material = 0; material < place.materials.size(); ++material) {
        double hits = 0;
        for (std::size_t i = 0; i < RayBins::size; ++i) {
            hits += history_.material_hits[material * RayBins::size + i] * weights[i];
        }
        place.materials[material] = std::min(ratio(hits, all.hits), 1.0);
    }
}

}  // namespace roomtone
