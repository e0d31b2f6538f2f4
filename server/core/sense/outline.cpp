#include "core/sense/outline.h"

#include <algorithm>
#include <numbers>

#include "core/base/ramp.h"
#include "core/sense/ray_memory.h"

namespace roomtone {
namespace {

/// The sine of the steepest ray that is kept.
constexpr double band = 0.26;
/// A larger snapshot keeps all its own.
constexpr std::size_t sightings_kept = 256;
/// Someone leaning on a wall is in front of it.
constexpr double wall_depth = 0.3;

bool lies_on(Vec3 offset, Vec3 direction, double distance) {
    return std::abs(dot(offset, direction) - distance) < 0.1 * distance + 0.2;
}

double bell(double x) {
    return std::exp(-x * x);
}

constexpr std::size_t compass_points = 64;

/// A level direction, that many points round from +x.
Vec3 compass(std::size_t point) {
    static const auto directions = [] {
        std::array<Vec3, compass_points> all{};
        for (std::size_t i = 0; i < compass_points; ++i) {
            const double angle = static_cast<double>(i) * 2 * std::numbers::pi / compass_points;
            all[i] = {std::cos(angle), std::sin(angle), 0};
        }
        return all;
    }();
    return directions[point % compass_points];
}

/// What is hit below the eye may be a low fence, and what is hit above it may be a lintel.
double stopping_of(const Ray& ray) {
    return ray.direction.z < 0 ? bell(ray.direction.z * ray.length / 0.8)
                               : std::max(bell(ray.direction.z / 0.1), 0.15);
}

/// A ray that rises clears a wall which still hides everyone behind it.
double passing_of(const Ray& ray) {
    return std::max(bell(std::max(ray.direction.z, 0.0) / 0.03), 0.005);
}

}  // namespace

void Outline::add(std::span<const Ray> rays, double keep, Vec3 position, const Storey& storey) {
    for (Sighting& sighting : sightings_) {
        sighting.weight *= keep;
    }
    std::size_t added = 0;
    for (const Ray& ray : rays) {
        if (std::abs(ray.direction.z) > band) {
            continue;
        }
        // With no floor known, what is far below the eye is taken for it.
        const bool level = storey.is_level(ray, 0.2) ||
                           (ray.normal == Vec3{} && storey.floor == 0 && ray.direction.z * ray.length < -0.5);
        sightings_.push_back({.point = ray.origin + ray.direction * ray.length,
                              .normal = ray.normal,
                              .weight = RayMemory::worth_of(ray, position),
                              .flatness = bell(ray.direction.z / 0.1),
                              .wall = ray.material && !level ? &materials_[*ray.material] : nullptr,
                              .missed = !ray.material,
                              .stopping = stopping_of(ray),
                              .passing = passing_of(ray)});
        ++added;
    }
    while (!sightings_.empty() &&
           (sightings_.size() > std::max(added, sightings_kept) || sightings_.front().weight < 0.03)) {
        sightings_.pop_front();
    }
    viewpoint_.reset();
}

bool Outline::Sighting::settles() const noexcept {
    if (wall && wall->solidity > 0.5) {
        return stopping > 0.5;
    }
    return (wall != nullptr || missed) && passing > 0.5;
}

void Outline::look_from(Vec3 position) {
    if (viewpoint_ == position) {
        return;
    }
    viewpoint_ = position;
    has_walls_ = false;
    for (Sector& sector : sectors_) {
        sector.seen.clear();
    }
    for (const Sighting& sighting : sightings_) {
        const Vec3 offset{sighting.point.x - position.x, sighting.point.y - position.y, 0};
        sectors_[sector_of(offset)].seen.push_back(
            {&sighting, offset, sighting.missed ? HUGE_VAL : std::max(length(offset), 0.01)});
    }
    for (Sector& sector : sectors_) {
        std::ranges::sort(sector.seen, {}, &Seen::reach);
        const auto weight_of = [](const Seen& seen) {
            return seen.sighting->weight * seen.sighting->flatness;
        };
        double beyond = 0;
        for (const Seen& seen : sector.seen) {
            beyond += weight_of(seen);
        }
        sector.wall = nullptr;
        sector.open = false;
        sector.settled = std::ranges::any_of(sector.seen, &Sighting::settles, &Seen::sighting);
        double stopped = 0;
        for (const Seen& seen : sector.seen) {
            // What gets through foliage is taken to go on for ever, as a miss does.
            const double solid = seen.sighting->wall ? seen.sighting->wall->solidity : 0;
            const double goes_on = seen.sighting->wall || seen.sighting->missed ? 1 - solid : 0;
            stopped += weight_of(seen) * solid;
            beyond = std::max(beyond - weight_of(seen) * (1 - goes_on), 0.0);
            sector.open = sector.open || goes_on > 0;
            sector.wall = !sector.wall && solid > 0 && stopped > beyond ? &seen : sector.wall;
        }
        has_walls_ = has_walls_ || stopped > 0;
    }
    find_screens();
}

bool Outline::add_votes(std::size_t sector, int steps, std::vector<Vote>& votes) const {
    static_assert(compass_points == 2 * sector_count);
    const Vec3 ahead = compass(2 * sector + 1) * -1;
    const double nearness = bell(steps / 2.0);
    const double cosine = compass(2 * (sector_count + steps)).x;
    const Sector& voters = sectors_[(sector + sector_count + steps) % sector_count];
    for (const auto& [sighting, offset, reach] : voters.seen) {
        const double weight = sighting->weight * nearness;
        if (!sighting->wall) {
            // What seems to be the ground may be the foot of a wall.
            votes.push_back({reach * 0.75, 0, weight * sighting->passing});
            continue;
        }
        // A wall that was seen further round may be further off here, unless its normal says where it runs.
        const double on_its_plane = dot(offset, sighting->normal) / (dot(ahead, sighting->normal) + 1e-12);
        const bool follow_it = steps != 0 && on_its_plane > reach / 3 && on_its_plane < reach * 3;
        const double solid = weight * sighting->wall->solidity;
        votes.push_back({follow_it ? on_its_plane : reach / cosine, solid * sighting->stopping,
                         steps == 0 ? solid * sighting->passing : 0});
        if (solid < weight) {
            votes.push_back({HUGE_VAL, 0, (weight - solid) * sighting->passing});
        }
    }
    return voters.settled;
}

void Outline::gather(std::size_t sector, std::vector<Vote>& votes) const {
    votes.clear();
    const bool settled_alone = add_votes(sector, 0, votes);
    for (const int way : {-1, 1}) {
        bool settled = settled_alone;
        for (int steps = 1; steps <= 4 && !settled; ++steps) {
            settled = add_votes(sector, way * steps, votes);
        }
    }
    std::ranges::sort(votes, {}, &Vote::reach);
}

/// Kaplan and Meier's estimate: each hit takes its share of the rays that got that far. One that ends on the
/// ground speaks against the walls before it, and not for or against those beyond.
void Outline::find_screens() {
    std::vector<Vote> votes;
    for (std::size_t i = 0; i < sector_count; ++i) {
        std::vector<Screen>& screens = sectors_[i].screens;
        screens.clear();
        if (!has_walls_) {
            continue;
        }
        gather(i, votes);
        double further = 0;
        for (const Vote& vote : votes) {
            further += vote.passing;
        }
        double passed = 1;
        for (const auto& [reach, stopping, passing] : votes) {
            further = std::max(further - passing, 1e-9);
            if (stopping > 0) {
                passed *= further / (further + stopping);
                screens.push_back({reach + wall_depth, smooth_step(passed, 0.2, 0.8)});
            }
        }
    }
}

double Outline::transmission(Vec3 offset) const {
    const std::vector<Screen>& screens = sectors_[sector_of(offset)].screens;
    const auto further =
        std::ranges::upper_bound(screens, length(Vec3{offset.x, offset.y, 0}), {}, &Screen::reach);
    return further == screens.begin() ? 1 : std::prev(further)->passed;
}

double Outline::width() const {
    std::array<const Seen*, sector_count> walls{};
    for (std::size_t i = 0; i < sector_count; ++i) {
        const Sector* const sector = nearest_known(i);
        walls[i] = sector ? sector->wall : nullptr;
    }
    // Looking along a wall, half of the view is wall too.
    const auto is_walled = [&](std::size_t ahead) {
        return std::ranges::count_if(std::array{-2, -1, 0, 1, 2}, [&](int step) {
                   return walls[(ahead + sector_count + step) % sector_count] != nullptr;
               }) >= 4;
    };
    // How far the room goes one way. The furthest two sectors may be looking through a door.
    const auto extent = [&](Vec3 direction) {
        std::array<double, 3> furthest{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
        for (const Seen* const wall : walls) {
            const double depth = wall ? dot(wall->offset, direction) : 0;
            furthest = {std::max(furthest[0], depth), std::max(furthest[1], std::min(furthest[0], depth)),
                        std::max(furthest[2], std::min(furthest[1], depth))};
        }
        return furthest[2];
    };
    double narrowest = HUGE_VAL;
    for (std::size_t step = 0; step < sector_count && has_walls_; ++step) {
        if (is_walled((step + sector_count) / 2) && is_walled(step / 2)) {
            narrowest = std::min(narrowest, extent(compass(step)) + extent(compass(step) * -1));
        }
    }
    return narrowest;
}

std::vector<Outline::Wall> Outline::walls() const {
    std::vector<const Seen*> unclaimed;
    for (const Sector& sector : sectors_) {
        for (const Seen& seen : sector.seen) {
            if (seen.sighting->wall && seen.sighting->wall->solidity > 0.5) {
                unclaimed.push_back(&seen);
            }
        }
    }
    std::vector<Wall> walls;
    for (int tries = 0; tries < 12 && walls.size() < 4 && !unclaimed.empty(); ++tries) {
        const Seen& nearest = **std::ranges::min_element(unclaimed, {}, &Seen::reach);
        // The nearest point of a wall is square to it, near enough, if its normal is not known.
        const Vec3 normal{nearest.sighting->normal.x, nearest.sighting->normal.y, 0};
        const Vec3 towards = nearest.offset * (1 / nearest.reach);
        const Vec3 direction =
            length(normal) > 0.5 ? normalised(normal) * std::copysign(1.0, dot(normal, towards)) : towards;
        const double distance = dot(nearest.offset, direction);
        const bool is_new = std::ranges::none_of(
            walls, [&](const Wall& wall) { return dot(wall.direction, direction) > 0.6; });
        if (const double cover = cover_of(direction, distance); is_new && cover > 0.3) {
            walls.push_back({direction, distance, cover, nearest.sighting->wall});
        }
        std::erase_if(unclaimed, [&](const Seen* seen) {
            return seen == &nearest || lies_on(seen->offset, direction, distance);
        });
    }
    return walls;
}

std::size_t Outline::sector_of(Vec3 offset) {
    // They begin at -x. This finds by halves the last edge that the offset has passed, sooner than atan2
    // does.
    const bool second_half = offset.y > 0 || (offset.y == 0 && offset.x >= 0);
    const Vec3 folded = second_half ? offset : offset * -1;
    std::size_t sector = 0;
    for (std::size_t step = sector_count / 4; step > 0; step /= 2) {
        const Vec3 edge = compass(2 * (sector + step));
        // What is on an edge belongs to the sector after it, however the edge was rounded.
        sector += edge.x * folded.y - edge.y * folded.x > -1e-12 * folded.y ? step : 0;
    }
    return sector + (second_half ? sector_count / 2 : 0);
}

const Outline::Sector* Outline::nearest_known(std::size_t sector) const {
    for (const int steps : {0, 1, -1, 2, -2, 3, -3, 4, -4}) {
        if (const Sector& other = sectors_[(sector + sector_count + steps) % sector_count];
            other.wall || other.open) {
            return &other;
        }
    }
    return nullptr;
}

double Outline::cover_of(Vec3 direction, double distance) const {
    double on_it = 0;
    double all = 0;
    const std::size_t middle = sector_of(direction);
    for (std::size_t i = middle + sector_count - 2; i <= middle + sector_count + 2; ++i) {
        for (const Seen& seen : sectors_[i % sector_count].seen) {
            const bool is_wall = seen.sighting->wall != nullptr;
            on_it += is_wall && lies_on(seen.offset, direction, distance)
                         ? seen.sighting->weight * seen.sighting->flatness
                         : 0;
            all += is_wall || seen.reach > distance ? seen.sighting->weight * seen.sighting->flatness : 0;
        }
    }
    return all > 0 ? on_it / all : 0;
}

}  // namespace roomtone
