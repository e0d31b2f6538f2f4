#pragma once

#include <cstdint>
#include <vector>

#include "core/model/mix_plan.h"
#include "core/model/scene.h"
#include "core/model/soundscape_cue.h"

namespace roomtone {

enum class PlayState : std::uint8_t { waiting, playing, paused, fading };

/// What the engine tells the outside. Its lists are sized once, so filling it does not allocate.
struct Report {
    explicit Report(const Scene& scene)
        : signals(scene.signals.size()),
          stem_gains(scene.stems.size(), Gain{0}),
          emitter_gains(scene.emitters.size(), Gain{0}),
          calls(scene.callers.size()),
          desk(scene.desk) {}

    Seconds time{};
    PlayState state = PlayState::waiting;
    std::vector<double> signals;
    std::vector<Gain> stem_gains;
    std::vector<Gain> emitter_gains;
    std::vector<std::uint64_t> calls;          ///< So far, by each caller.
    std::array<RoomMix, RoomMix::most> rooms;  ///< Those not in use have no weight.
    MixState desk;
    ZoneId zone = world_zone;
    SoundscapeWish wish;
    Gain limiter;
    std::size_t voices = 0;
    std::size_t stems = 0;
    std::size_t stream_stalls = 0;
};

}  // namespace roomtone
