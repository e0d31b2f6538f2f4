#pragma once

#include <algorithm>

#include "core/base/ramp.h"
#include "core/base/units.h"
#include "core/model/play_state.h"

namespace roomtone {

/// Whether the world is running, and the master fader that gets it there without a click.
class Transport {
public:
    void play() noexcept { head_for(PlayState::playing, pause_fade); }
    void pause() noexcept { head_for(PlayState::paused, pause_fade); }
    void fade_out(Seconds time) noexcept { head_for(PlayState::fading, time); }
    /// For when every sound is about to ramp up from silence by itself.
    void skip_fade_in() noexcept { fader_ = unpaused_ = state_ == PlayState::playing ? 1 : 0; }

    /// Once a block. If `some_play_in_pause`, a pause leaves the master fader open, and takes `pause_gain`
    /// down.
    void step(bool some_play_in_pause) noexcept {
        const bool holding = paused_ && (some_play_in_pause || unpaused_ < 1);
        const double stride = closed() ? 1 : block_time / pause_fade;
        unpaused_ = std::clamp(unpaused_ + (holding ? -stride : stride), 0.0, 1.0);
        fader_ =
            std::clamp(fader_ + (may_start(state_, some_play_in_pause) ? per_block_ : -per_block_), 0.0, 1.0);
        if (state_ == PlayState::fading && fader_ == 0) {
            state_ = PlayState::waiting;
        }
    }

    [[nodiscard]] PlayState state() const noexcept { return state_; }
    /// Nothing can be heard, and every sound holds its place.
    [[nodiscard]] bool closed() const noexcept { return fader_ == 0; }
    [[nodiscard]] Gain gain() const noexcept { return {static_cast<float>(smooth_step(fader_, 0, 1))}; }
    [[nodiscard]] Gain pause_gain() const noexcept {
        return {static_cast<float>(smooth_step(unpaused_, 0, 1))};
    }

private:
    static constexpr Seconds pause_fade{0.1};

    void head_for(PlayState state, Seconds time) noexcept {
        state_ = state;
        paused_ = state == PlayState::fading ? paused_ : state == PlayState::paused;
        per_block_ = block_time / time;
    }

    PlayState state_ = PlayState::waiting;
    /// A game that falls silent in a pause stays paused as it fades.
    bool paused_ = false;
    double fader_ = 0;
    double unpaused_ = 1;
    double per_block_ = 0;
};

}  // namespace roomtone
