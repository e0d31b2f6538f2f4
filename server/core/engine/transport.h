#pragma once

#include <algorithm>

#include "core/base/units.h"
#include "core/model/report.h"

namespace roomtone {

/// Whether the world is running, and the master fader that gets it there without a click.
class Transport {
public:
    void play() noexcept { head_for(PlayState::playing, pause_fade); }
    void pause() noexcept { head_for(PlayState::paused, pause_fade); }
    void fade_out(Seconds time) noexcept { head_for(PlayState::fading, time); }
    /// For when every sound is about to ramp up from silence by itself.
    void skip_fade_in() noexcept { fader_ = state_ == PlayState::playing ? 1 : 0; }

    /// Once a block.
    void step() noexcept {
        fader_ = std::clamp(fader_ + (state_ == PlayState::playing ? per_block_ : -per_block_), 0.0, 1.0);
        if (state_ == PlayState::fading && fader_ == 0) {
            state_ = PlayState::waiting;
        }
    }

    [[nodiscard]] PlayState state() const noexcept { return state_; }
    /// Nothing can be heard, and every sound holds its place.
    [[nodiscard]] bool closed() const noexcept { return fader_ == 0; }
    [[nodiscard]] Gain gain() const noexcept {
        return {static_cast<float>(fader_ * fader_ * (3 - 2 * fader_))};
    }

private:
    static constexpr Seconds pause_fade{0.1};

    void head_for(PlayState state, Seconds time) noexcept {
        state_ = state;
        per_block_ = block_time / time;
    }

    PlayState state_ = PlayState::waiting;
    double fader_ = 0;
    double per_block_ = 0;
};

}  // namespace roomtone
