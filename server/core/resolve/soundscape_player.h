#pragma once

#include "core/model/continuity.h"
#include "core/model/mix_plan.h"
#include "core/model/play_state.h"
#include "core/model/soundscape_cue.h"

namespace roomtone {

/// Plays one soundscape at a time, and crossfades its loops with those of the ones before.
class SoundscapePlayer {
public:
    /// Room for a whole soundscape, and as much again that is fading out.
    static constexpr std::size_t most_loops = 2 * limits::soundscape_blocks;
    static constexpr std::size_t most_starts = most_loops + limits::soundscape_blocks;

    /// `inch` is one of Source's units, in the game's.
    explicit SoundscapePlayer(double inch);

    void take_over(SoundscapePlayer& earlier, const Continuity& continuity) noexcept;
    /// Leaves the last cue in its place. With `cut`, nothing fades.
    void begin(SoundscapeCue& cue, bool cut) noexcept;
    /// Ends everything at once.
    void stop() noexcept;
    /// Once a block. Sets the plan's loops, and adds to its starts.
    void step(PlayState state, MixPlan& plan) noexcept;

    /// What the last cue was an answer to.
    [[nodiscard]] const SoundscapeWish& wish() const noexcept { return cue_.wish; }

private:
    struct Loop {
        Playback sound;  ///< With no clip, the row is free.
        std::optional<Around> around;
        std::uint32_t serial = 0;
        float gain = 0;
        float from = 0;
        float to = 0;
        bool started = false;
    };

    /// A loop that the new soundscape has not claimed yet, and that can go on as `wanted`.
    [[nodiscard]] Loop* find_twin(const SoundscapeCue::Loop& wanted) noexcept;
    [[nodiscard]] Loop& make_room() noexcept;
    [[nodiscard]] float faded(const Loop& loop) const noexcept;

    SoundscapeCue cue_;
    std::vector<Loop> loops_;
    std::vector<const SoundscapeCue::Loop*> newcomers_;
    double same_place_;
    Seconds since_cue_{};
    std::uint32_t serials_ = 0;
    bool playing_ = false;
};

}  // namespace roomtone
