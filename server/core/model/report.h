#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/model/mix_plan.h"
#include "core/model/play_state.h"
#include "core/model/scene.h"
#include "core/model/soundscape_cue.h"

namespace roomtone {

/// What a stage tells the outside. Its lists are sized once, so filling it does not allocate.
struct Report {
    static constexpr std::size_t most_voices = 256;

    /// What holds for all scenes together.
    struct Output {
        Seconds time{};
        Gain limiter;
        std::size_t stream_stalls = 0;
    };

    /// A stem or an emitter: its whole gain, and the factors that the scene and the signals do not tell.
    struct Loop {
        Gain gain{0};
        Gain walls;
        /// A stall, for a stem. The distance, for an emitter.
        Gain carried;
    };

    struct Voice {
        Vec3 position;
        Gain gain;
        std::optional<std::uint32_t> emitter;
        std::optional<CallerId> caller;
    };

    /// The last one-shots that began, but for those of swarms.
    struct Starts {
        struct Start {
            /// Only to know it by: it may be gone.
            const Clip* clip = nullptr;
            std::optional<CallerId> caller;
        };

        std::array<Start, 32> ring{};
        std::uint64_t count = 0;
    };

    explicit Report(const Scene& scene)
        : signals(scene.signals.size()),
          stems(scene.stems.size()),
          emitters(scene.emitters.size()),
          calls(scene.callers.size()),
          crowd_counts(scene.crowds.size()),
          loudest(scene.desk.rules.size()),
          desk(scene.desk) {}

    /// For when the transport lets nothing through.
    void silence() noexcept {
        for (auto* const loops : {&stems, &emitters}) {
            std::ranges::for_each(*loops, [](Loop& loop) { loop.gain = {0}; });
        }
        std::ranges::fill(loudest, 0.0F);
        voices_heard = voices_placed = 0;
    }

    /// Until it is, the rest means nothing.
    bool published = false;
    Output output;
    PlayState state = PlayState::waiting;
    std::vector<double> signals;
    std::vector<Loop> stems;
    std::vector<Loop> emitters;
    std::vector<std::uint64_t> calls;  ///< So far, by each caller.
    std::vector<double> crowd_counts;
    std::vector<float> loudest;                ///< The gain of each mix rule's loudest sound.
    std::array<RoomMix, RoomMix::most> rooms;  ///< Those not in use have no weight.
    MixState desk;
    ZoneId zone = world_zone;
    SoundscapeWish wish;
    double disturbance = 0;  ///< Where the listener is.
    std::size_t voices_heard = 0;
    /// The first of those that are heard from a place.
    std::array<Voice, most_voices> voices{};
    std::size_t voices_placed = 0;
    Starts starts;
};

}  // namespace roomtone
