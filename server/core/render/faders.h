#pragma once

#include <algorithm>
#include <span>

#include "core/model/continuity.h"
#include "core/model/mix_plan.h"

namespace roomtone {

/// The end of every sound's chain: its walls and its mix group. It also notes how loud each group is.
class Faders {
public:
    explicit Faders(const Desk& desk) : loudest_(desk.rules.size()) {}

    void take_over(const Faders& earlier, const Continuity& continuity) noexcept {
        continuity.rules.copy(earlier.loudest_, loudest_);
    }

    /// `desk` must last until `end_block`.
    void begin_block(const MixState& desk) noexcept {
        desk_ = &desk;
        route_ = &no_groups;
        fader_ = desk.fader_for({});
        has_send_ = false;
        clear();
    }
    void end_block() noexcept { note_loudest(); }
    void clear() noexcept { std::ranges::fill(loudest_, 0.0F); }

    /// Neighbouring sounds tend to share a route, so the last one's is kept.
    [[nodiscard]] const Fader& of(const Route& route) noexcept {
        if (&route != route_) {
            note_loudest();
            route_ = &route;
            fader_ = desk_->fader_for(route.steps);
        }
        return fader_;
    }

    /// `sound` has its gain after distance, and `unlayered` is what that would be with no layers.
    [[nodiscard]] SoundMix pass(SoundMix sound, Gain unlayered, Transmission walls,
                                const Route& route) noexcept {
        const Fader& fader = of(route);
        const float gain =
            fader.shut_out && !sound.soloed ? 0 : sound.gain.value * walls.volume * fader.pause.value;
        route_loudest_ = std::max(route_loudest_, unlayered.value * walls.volume * fader.pause.value);
        has_send_ = has_send_ || gain * fader.gain.value * sound.send.value * fader.dsp.value > 0;
        return {.gain = {std::min(gain * fader.gain.value, float{limits::max_gain})},
                .send = {std::min(sound.send.value * fader.dsp.value, float{limits::max_send})},
                .pitch = sound.pitch,
                .lowpass = std::min(sound.lowpass, fader.lowpass),
                .wall_lpf = walls.lpf};
    }

    /// The gain of each rule's loudest sound in the last block, before layers and ducking.
    [[nodiscard]] std::span<const float> loudest() const noexcept { return loudest_; }
    /// Whether any sound fed a reverb in the last block.
    [[nodiscard]] bool has_send() const noexcept { return has_send_; }

private:
    void note_loudest() noexcept {
        for (const Route::Step& step : route_->steps) {
            float& loudest = loudest_[index_of(step.rule)];
            loudest = std::max(loudest, route_loudest_ * fader_.unlayered.value);
        }
        route_loudest_ = 0;
    }

    std::vector<float> loudest_;
    const MixState* desk_ = nullptr;
    const Route* route_ = &no_groups;
    Fader fader_;
    float route_loudest_ = 0;
    bool has_send_ = false;
};

}  // namespace roomtone
