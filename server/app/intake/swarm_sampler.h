#pragma once

#include "core/base/random.h"
#include "core/model/movers.h"
#include "core/model/scene.h"
#include "core/sense/outline.h"
#include "io/wire/message.h"

namespace roomtone {

/// Boils a snapshot's populations down to one swarm's nearest members, and a sample of the rest.
[[nodiscard]] SwarmSample sample_swarm(const Swarm& swarm, std::span<const wire::Population> populations,
                                       Vec3 listener, const Axes& axes, const Outline& walls, Random& random);

}  // namespace roomtone
