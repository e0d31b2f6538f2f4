#include "app/intake/swarm_sampler.h"

#include <algorithm>

#include "core/model/surroundings.h"

namespace roomtone {
namespace {

using Member = SwarmSample::Member;

/// Keeps one member of each patch, picked by lot. Patches are an eighth of a turn wide and half an
/// octave deep, so that whichever it is, it is about as loud as the rest.
class Patches {
public:
    Patches(double radius, const Axes& axes, Random& random)
        : radius_(radius), axes_(axes), random_(random) {}

    void add(const Member& member, Vec3 offset) {
        constexpr int rings = SwarmSample::patches / Surroundings::sides;
        const int ring =
            std::clamp(std::ilogb(radius_ * radius_ / std::max(dot(offset, offset), 1e-18)), 0, rings - 1);
        Member& patch = patches_[ring * Surroundings::sides + Surroundings::side_of(axes_.up_last(offset))];
        patch.count += member.count;
        patch.position = random_.chance(member.count / patch.count) ? member.position : patch.position;
    }

    [[nodiscard]] std::vector<Member> members() const {
        std::vector<Member> members;
        std::ranges::copy_if(patches_, std::back_inserter(members),
                             [](const Member& patch) { return patch.count > 0; });
        return members;
    }

private:
    std::array<Member, SwarmSample::patches> patches_{};
    double radius_;
    const Axes& axes_;
    Random& random_;
};

}  // namespace

SwarmSample sample_swarm(const Swarm& swarm, std::span<const wire::Population> populations, Vec3 listener,
                         const Axes& axes, const Outline& walls, Random& random) {
    const double radius = swarm.radius.highest();
    const auto distance_squared = [&](const Member& member) {
        return dot(member.position - listener, member.position - listener);
    };
    Patches far(radius, axes, random);
    // A heap, with the furthest on top.
    std::vector<Member> near;
    const auto offer = [&](Member member) {
        if (near.size() < static_cast<std::size_t>(swarm.near)) {
            near.push_back(member);
            std::ranges::push_heap(near, {}, distance_squared);
            return;
        }
        if (!near.empty() && distance_squared(member) < distance_squared(near.front())) {
            std::ranges::pop_heap(near, {}, distance_squared);
            std::swap(member, near.back());
            std::ranges::push_heap(near, {}, distance_squared);
        }
        far.add(member, member.position - listener);
    };

    for (const wire::Population& population : populations) {
        const bool belongs =
            population.kind == swarm.kind && (!swarm.state || swarm.state == population.state);
        for (std::size_t i = 0; belongs && i < population.offsets.size(); ++i) {
            Member member{population.offsets.origin + population.offsets[i], population.counts[i],
                          population.ids.empty() ? std::nullopt : std::optional(population.ids[i])};
            if (distance_squared(member) > radius * radius) {
                continue;
            }
            if (swarm.walls > 0 && walls.has_walls()) {
                member.count *=
                    1 - swarm.walls * (1 - walls.transmission(axes.up_last(member.position - listener) *
                                                              (1 / axes.metre)));
            }
            // A density is a crowd, however near it is.
            if (member.count > 1) {
                far.add(member, member.position - listener);
            } else if (member.count > 0) {
                offer(member);
            }
        }
    }
    return {std::move(near), far.members()};
}

}  // namespace roomtone
