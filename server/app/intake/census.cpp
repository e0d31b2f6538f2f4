#include "app/intake/census.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace roomtone {
namespace {

/// How far to one side of a line a member is, from 0 to 1. Within five degrees of the line it
/// counts partly on each side, so that a crowd straight ahead is heard from both.
double side_share(double across, double distance) {
    constexpr double sine_of_five_degrees = 0.087;
    return std::clamp(0.5 + across / (2 * sine_of_five_degrees * distance), 0.0, 1.0);
}

Headcount one_member(Vec3 local, double distance) {
    const double right = side_share(local.x, distance);
    const double front = side_share(local.y, distance);
    return {
        .count = 1,
        .by_quadrant = {front * (1 - right), front * right, (1 - front) * (1 - right), (1 - front) * right},
        .offsets = local,
        .distances = distance};
}

/// The offset, turned to the direction that a camera at `boom` sees it in.
Vec3 as_seen(Vec3 offset, double distance, Vec3 boom) {
    return boom == Vec3{} ? offset : (offset - boom) * (distance / std::max(length(offset - boom), 1e-9));
}

std::size_t ring_at(double distance, const Tally& tally) {
    const auto rings = static_cast<double>(tally.rings);
    return tally.first_ring +
           (tally.rings == 1
                ? 0
                : static_cast<std::size_t>(std::min(distance / tally.radius * rings, rings - 1)));
}

/// The nearest members of a tally, up to its number of them.
class Nearest {
public:
    void offer(double distance, double count, const Tally& tally) {
        if (count == 0 ||
            (total_ >= tally.nearest && (members_.empty() || distance >= members_.top().first))) {
            return;
        }
        members_.emplace(distance, count);
        total_ += count;
        while (members_.size() > 1 && total_ - members_.top().second >= tally.nearest) {
            total_ -= members_.top().second;
            members_.pop();
        }
    }

    void add_to(std::vector<Headcount>& rings, const Tally& tally, double metre) {
        for (double surplus = std::max(total_ - tally.nearest, 0.0); !members_.empty(); members_.pop()) {
            const auto [distance, count] = members_.top();
            const double counted = std::max(count - std::exchange(surplus, 0), 0.0);
            rings[ring_at(distance, tally)].add({.nearest = 1, .nearness = 1 / std::max(distance, metre)},
                                                counted);
        }
    }

private:
    std::priority_queue<std::pair<double, double>> members_;  ///< Distance and count, furthest on top.
    double total_ = 0;
};

}  // namespace

Census::Census(const Scene& scene) : scene_(scene) {
    for (const Tally& tally : scene.tallies) {
        tallies_by_kind_.emplace(tally.kind, &tally);
    }
}

std::vector<Headcount> Census::count(std::span<const wire::Population> populations, const Pose& listener,
                                     Vec3 camera, const Outline& walls) const {
    const Axes& axes = scene_.world.axes;
    std::vector<Headcount> rings(scene_.ring_count());
    std::vector<Nearest> nearest(scene_.tallies.size());
    std::vector<const Tally*> tallies;
    const Vec3 boom = camera - listener.position;
    for (const wire::Population& population : populations) {
        tallies.clear();
        for (auto [entry, end] = tallies_by_kind_.equal_range(population.kind); entry != end; ++entry) {
            if (!entry->second->state || entry->second->state == population.state) {
                tallies.push_back(entry->second);
            }
        }
        const Vec3 shift = population.offsets.origin - listener.position;
        for (std::size_t i = 0; i < population.offsets.size() && !tallies.empty(); ++i) {
            const Vec3 offset = population.offsets[i] + shift;
            // Nothing is nearer than a metre, or one member would outweigh all the others.
            const double distance = length(offset);
            const Headcount member = one_member(listener.facing.local(as_seen(offset, distance, boom)),
                                                std::max(distance, axes.metre));
            std::optional<double> hidden;
            for (const Tally* const tally : tallies) {
                if (distance > tally->radius || tally->radius == 0) {
                    continue;
                }
                if (!hidden && tally->walls > 0 && walls.has_walls()) {
                    hidden = 1 - walls.transmission(axes.up_last(offset) * (1 / axes.metre));
                }
                const double count = population.counts[i] * (1 - tally->walls * hidden.value_or(0));
                rings[ring_at(distance, *tally)].add(member, count);
                nearest[tally - scene_.tallies.data()].offer(distance, count, *tally);
            }
        }
    }
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        nearest[i].add_to(rings, scene_.tallies[i], axes.metre);
    }
    return rings;
}

}  // namespace roomtone
