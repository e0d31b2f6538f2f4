#pragma once

#include <vector>

#include "core/base/bearing.h"
#include "core/base/units.h"
#include "core/base/vec3.h"

namespace roomtone {

/// A Tone with its curves looked up and its branches applied.
struct SoundMix {
    Gain gain;
    Gain send;
    float pitch = 1;
    Hertz lowpass = open_lowpass;
};

/// Moves a stem's channels from where their file has them.
struct StemPlacement {
    // Where the file's centre, right and front now lie.
    Bearing centre{0, 0};
    Bearing right{1, 0};
    Bearing front{0, 1};
    Quadrants emphasis = no_emphasis;

    [[nodiscard]] constexpr Bearing apply(Bearing channel) const noexcept {
        return {centre.right + right.right * channel.right + front.right * channel.front,
                centre.front + right.front * channel.right + front.front * channel.front};
    }
};

struct StemMix {
    SoundMix sound;
    StemPlacement placement;
};

struct EmitterMix {
    SoundMix sound;
    Vec3 position;
    double full_within = 0;
    double silent_beyond = 0;
};

/// The listener's reverb.
struct Acoustics {
    Bands<Seconds> decay;
    Gain level{0};
};

/// What should be heard in one block. Any value may jump: the renderer does the ramping.
struct MixPlan {
    Pose listener;
    std::vector<StemMix> stems;
    std::vector<EmitterMix> emitters;
    Acoustics acoustics;
};

}  // namespace roomtone
