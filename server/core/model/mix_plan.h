#pragma once

#include <vector>

#include "core/base/bearing.h"
#include "core/base/units.h"
#include "core/base/vec3.h"
#include "core/model/disturbances.h"
#include "core/model/mix_state.h"
#include "core/model/playback.h"
#include "core/model/whereabouts.h"
#include "core/model/zone_map.h"

namespace roomtone {

/// A Tone with its curves looked up and its branches applied.
struct SoundMix {
    Gain gain;
    Gain send;
    float pitch = 1;
    Hertz lowpass = open_lowpass;
    /// The gain at 5 kHz of the walls between it and the listener.
    float wall_lpf = 1;
    bool soloed = false;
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
    std::size_t emitter = 0;
    SoundMix sound;
    Vec3 position;
    Falloff falloff;
};

/// A loop that the plan started, and goes on steering. It ends when its serial changes.
struct LoopMix {
    std::uint32_t serial = 0;
    Gain gain{0};
    Falloff falloff;
    const Route* route = &no_groups;
};

/// Where a voice that follows something has got to. Once the serial changes, a loop ends and a one-shot stays
/// where it is.
struct TrackMix {
    std::uint32_t serial = 0;
    Vec3 position;
    Gain gain;
    float pitch = 1;
    std::optional<OwnReverb> reverb;
    bool stopped = false;
};

struct Start {
    Playback sound;
    /// Its row among the loops, or among the tracks.
    std::optional<std::uint32_t> loop;
    std::optional<std::uint32_t> track;
};

/// One of the listener's reverbs, which run side by side.
struct RoomMix {
    static constexpr std::size_t most = 4;

    ReverbId reverb{};
    Acoustics acoustics;
    /// Its share of the power that is sent.
    float weight = 0;
};

/// What should be heard in one block. Any value may jump: the renderer does the ramping.
struct MixPlan {
    // As in WorldState.
    Pose listener;
    Vec3 camera;

    std::vector<StemMix> stems;
    /// Only those that may have changed: all of them in the first block, and then those with a curve.
    std::vector<EmitterMix> emitters;
    std::vector<LoopMix> loops;
    std::vector<TrackMix> tracks;
    std::vector<SoundMix> callers;
    std::vector<Start> starts;
    const Disturbances* disturbances = nullptr;
    std::vector<RoomMix> rooms;
    std::span<const EmitterReverb> emitter_reverbs;
    float indoor = 0;
    MixState desk;
    const ZoneMap* zones = nullptr;
    Whereabouts whereabouts;
};

}  // namespace roomtone
