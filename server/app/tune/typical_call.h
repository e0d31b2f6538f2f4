#pragma once

#include "core/model/report.h"
#include "io/wire/message.h"

namespace roomtone {

/// What distance does to the calls of a swarm or a scatter.
struct TypicalCall {
    /// Of the places that calls come from: for a swarm, its members within its radius.
    double count = 0;
    Range distance;
    /// The root of their mean power.
    double gain = 0;
};

[[nodiscard]] TypicalCall typical_call(const Swarm& swarm, const wire::Snapshot& snapshot, const Scene& scene,
                                       const Report& report);
[[nodiscard]] TypicalCall typical_call(const Scatter& scatter, const Scene& scene, const Report& report);

}  // namespace roomtone
