#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/model/headcount.h"
#include "core/model/scene.h"
#include "core/sense/outline.h"
#include "io/wire/message.h"

namespace roomtone {

/// Boils a snapshot's populations down to the scene's tallies.
class Census {
public:
    explicit Census(const Scene& scene);

    [[nodiscard]] std::vector<Headcount> count(std::span<const wire::Population> populations,
                                               const Pose& listener, Vec3 camera, const Outline& walls) const;

private:
    const Scene& scene_;
    std::multimap<std::string, const Tally*> tallies_by_kind_;
};

}  // namespace roomtone
