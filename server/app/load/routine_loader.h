#pragma once

#include "app/load/scene_loader.h"

namespace roomtone {

/// Gives the scene what it plays while there is no game, if anything. Its script joins its texts, and is
/// parsed only if `earlier` was made from another.
void load_routine(const SoundStock& earlier, LoadedScene& loaded, Diagnostics& diagnostics);

}  // namespace roomtone
