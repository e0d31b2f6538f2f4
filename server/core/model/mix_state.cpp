#include "core/model/mix_state.h"

#include <algorithm>

namespace roomtone {

Fader MixState::fader_for(std::span<const Route::Step> steps) const noexcept {
    if (steps.empty()) {
        return {.gain = {1 - highest_solo}};
    }
    const auto listed = std::ranges::find_if(
        steps, [&](const Route::Step& step) { return groups[index_of(step.group)].listed; });
    steps = steps.first(listed == steps.end() ? 1 : listed - steps.begin() + 1);

    // A narrower group that the mixer leaves out still ducks its sounds, and passes on the player's volume.
    float duck = 1;
    float player = 1;
    std::optional<SliderId> slider;
    for (const Route::Step& step : steps) {
        duck = step.ducked ? std::min(duck, ducks[index_of(step.rule)]) : duck;
        slider = slider ? slider : step.slider;
        player = std::min(player * groups[index_of(step.group)].player, float{limits::max_volume});
    }

    const Group& group = groups[index_of(steps.back().group)];
    player *= slider ? sliders[index_of(*slider)] : 1;
    return {.group = steps.back().group,
            .gain = {group.volume * (1 - group.mute) * (1 - (highest_solo - group.solo)) * duck * player},
            .unlayered = {group.unlayered},
            .unlayered_level = group.unlayered_level,
            .level = group.level,
            .dsp = {group.dsp},
            .lowpass = group.lowpass};
}

}  // namespace roomtone
