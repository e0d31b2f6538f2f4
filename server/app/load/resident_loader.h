#pragma once

#include "app/load/scene_loader.h"
#include "app/load/sound_opener.h"

namespace roomtone {

/// Loads the sounds that are held in memory, each once and several at a time. Those in `earlier` are shared.
void load_resident_clips(const SoundOpener& opener, const SoundStock& earlier, LoadedScene& loaded,
                         Diagnostics& diagnostics);

}  // namespace roomtone
