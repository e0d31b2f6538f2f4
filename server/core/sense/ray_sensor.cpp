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

/// A roof counts for much more than walls do, or a street would pass for a room.
double hidden_sky(const RayBins& history, const BinWeights& weights) {
    RayBins::Bin sky;
    for (std::size_t i = RayBins::first_above; i < RayBins::size; ++i) {
        const std::size_t level = (i - RayBins::first_above) / RayBins::sectors;
        sky.add(history.bins[i], weights[i] * std::pow(static_cast<double>(level) + 0.5, 2));
    }
    // Rays at eye level alone say little about a roof, so the sky that none has seen counts as open.
    constexpr double least_seen = 2;
    return sky.blocked / std::max(sky.rays, least_seen);
}

/// A far surface is larger than it looks, and counts for more. But only up to a point: the meadow
/// that is seen through a tunnel's mouth is not one of its walls.
Bands<double> mean_absorption(const RayBins& history, const BinWeights& weights, double mean_distance) {
    RayBins::Bin walls;
    for (std::size_t i = 0; i < RayBins::size; ++i) {
        const RayBins::Bin& bin = history.bins[i];
        const double distance = std::min(ratio(bin.distance, bin.blocked), 2 * mean_distance);
        walls.add(bin, weights[i] * distance * distance);
    }
    return {ratio(walls.absorbing.low, walls.blocked), ratio(walls.absorbing.mid, walls.blocked),
            ratio(walls.absorbing.high, walls.blocked)};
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
    for (std::size_t i = 0; i < RayBins::size; ++i) {
        all.add(history_.bins[i], weights[i]);
    }

    Surroundings& place = surroundings_;
    place.indoor = hidden_sky(history_, weights);
    // From the bottom of a street its opening looks smaller than it is.
    place.open = std::max(1 - ratio(all.blocked, all.rays), (1 - place.indoor) / 2);
    place.size = std::cbrt(4 * std::numbers::pi * ratio(all.volume, all.blocked));
    // 4V/S holds for a closed room. Out of doors a few long, grazing rays can inflate it.
    place.mean_free_path = std::min(4 * ratio(all.volume, all.area), 2 * ratio(all.distance, all.blocked));
    place.absorption = mean_absorption(history_, weights, ratio(all.distance, all.blocked));
    for (std::size_t material = 0; material < place.materials.size(); ++material) {
        double hits = 0;
        for (std::size_t i = 0; i < RayBins::size; ++i) {
            hits += history_.material_hits[material * RayBins::size + i] * weights[i];
        }
        // Old rays fade for ever, but a material that was left behind must reach zero.
        const double share = ratio(hits, all.hits);
        place.materials[material] = share < 1e-4 ? 0 : std::min(share, 1.0);
    }
}

}  // namespace roomtone
