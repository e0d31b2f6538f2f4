#pragma once

#include "core/model/scene.h"
#include "io/config/counts.h"
#include "io/config/source/key_values.h"

namespace roomtone::source {

/// Adds a file's soundscapes to the scene. One with a name that is taken replaces the earlier.
/// `alone` means that the scene's mixers are not known, so their names go unchecked.
Counts read_soundscapes(const std::vector<KeyValue>& blocks, Scene& scene, bool alone,
                        Diagnostics& diagnostics);

}  // namespace roomtone::source
