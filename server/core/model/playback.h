#pragma once

#include <memory>

#include "core/model/acoustics.h"
#include "core/model/clip.h"
#include "core/model/falloff.h"
#include "core/model/zone.h"

namespace roomtone {

/// A clip to play.
struct Playback {
    /// The control thread keeps a reference too, so that the audio thread never drops the last.
    std::shared_ptr<const Clip> clip;
    /// Without one it fills the speakers, as a bed does.
    std::optional<Vec3> position;
    Falloff falloff;
    Gain gain;
    Gain send;
    float pitch = 1;
    const Route* route = &no_groups;
    Zoning zoning;
    /// From rays cast at its position. Its zone's reverb comes first.
    std::optional<OwnReverb> reverb;
    Hertz lowpass = open_lowpass;
    /// The frame that it starts from. Past the first, it fades in.
    std::size_t first_frame = 0;
    /// Whose mix, in the plan, goes on top of its own for as long as it plays.
    std::optional<CallerId> caller;
};

}  // namespace roomtone
