#pragma once

#include "app/load/scene_loader.h"
#include "app/load/sound_opener.h"

namespace roomtone {

/// Gives each of the scene's stems a stream: one of `earlier`'s if it will do, or else a new one.
void load_streams(const SoundOpener& opener, const SoundStock& earlier, std::uint64_t seed,
                  LoadedScene& loaded, Diagnostics& diagnostics);

}  // namespace roomtone
