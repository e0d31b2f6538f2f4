#include "core/model/mix_state.h"

#include <algorithm>

namespace roomtone {
namespace {

/// What a player has turned down stays down, whichever of the sound's groups controls it.
float player_volume(const MixState& state, std::span<const Route::Step> steps, std::size_t controlling) {
    float volume = 1;
    bool has_slid = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Route::Step& step = steps[i];
        volume *= state.groups[index_of(step.group)].player;
        if (step.slider && (step.yields_slider ? !has_slid && i <= controlling
                                               : !std::ranges::contains(steps.first(i), step.slider,
                                                                        &Route::Step::slider))) {
            volume *= state.sliders[index_of(*step.slider)];
            has_slid = has_slid || step.yields_slider;
        }
        volume = std::min(volume, float{limits::max_volume});
    }
    return volume;
}

}  // namespace

Fader MixState::fader_for(std::span<const Route::Step> steps) const noexcept {
    if (steps.empty()) {
        return {.gain = {1 - highest_solo}, .pause = pause, .shut_out = has_solo};
    }
    bool muted = false;
    bool soloed = false;
    for (const Route::Step& step : steps) {
        muted = muted || groups[index_of(step.group)].audition == Audition::muted;
        soloed = soloed || groups[index_of(step.group)].audition == Audition::soloed;
    }
    const auto listed = std::ranges::find_if(
        steps, [&](const Route::Step& step) { return groups[index_of(step.group)].listed; });
    const std::size_t controlling = listed == steps.end() ? 0 : listed - steps.begin();

    // A narrower group that the mixer leaves out still ducks its sounds.
    float duck = 1;
    for (const Route::Step& step : steps.first(controlling + 1)) {
        duck = step.ducked ? std::min(duck, ducks[index_of(step.rule)]) : duck;
    }
    const Group& group = groups[index_of(steps[controlling].group)];
    const float player = player_volume(*this, steps, controlling);
    const float soloing = 1 - (highest_solo - group.solo);
    return {.group = steps[controlling].group,
            .gain = {muted ? 0 : group.volume * (1 - group.mute) * soloing * duck * player},
            .duck = {duck},
            .player = {player},
            .pause = std::ranges::any_of(steps, &Route::Step::plays_in_pause) ? Gain{} : pause,
            .unlayered = {group.unlayered},
            .unlayered_level = group.unlayered_level,
            .level = group.level,
            .dsp = {group.dsp},
            .lowpass = group.lowpass,
            .shut_out = has_solo && !soloed};
}

}  // namespace roomtone
