#pragma once

#include <span>

#include "core/model/route.h"

namespace roomtone {

/// What the desk does to one sound.
struct Fader {
    /// The group that controls it.
    std::optional<GroupId> group;
    Gain gain;
    // Two of its factors.
    Gain duck;
    Gain player;
    /// What a pause leaves of it. It is no part of `gain`, which games apply to their own sounds.
    Gain pause;
    /// The mixer's part of `gain` and `level`. Ducking and triggers go by these, so that they cannot feed on
    /// themselves.
    Gain unlayered;
    float unlayered_level = 1;
    float level = 1;
    Gain dsp;
    Hertz lowpass = open_lowpass;
    /// A designer has soloed something, and none of its groups. Only its own solo lets it through.
    bool shut_out = false;
};

/// Where everything on the desk stands in one block.
struct MixState {
    /// A group's row in the mixer, with the layers on top.
    struct Group {
        bool listed = false;
        float unlayered = 1;
        float unlayered_level = 1;
        float volume = 1;
        float level = 1;
        float dsp = 1;
        float solo = 0;
        float mute = 0;
        float player = 1;
        Hertz lowpass = open_lowpass;
        Audition audition = Audition::plain;
    };

    MixState() = default;
    explicit MixState(const Desk& desk)
        : groups(desk.groups.size()),
          layers(desk.layers.size()),
          ducks(desk.rules.size(), 1),
          sliders(desk.sliders.size(), 1),
          has_solo(desk.has_solo) {}

    /// The first of the sound's groups that the mixer lists controls it, or else the very first.
    [[nodiscard]] Fader fader_for(std::span<const Route::Step> steps) const noexcept;
    /// Whether such a sound is paused, and keeps its place, while others play on.
    [[nodiscard]] bool holds(const Route& route) const noexcept {
        return pause.value == 0 && !route.plays_in_pause();
    }

    std::optional<MixerId> mixer;
    std::vector<Group> groups;
    std::vector<float> layers;  ///< Their amounts.
    std::vector<float> ducks;   ///< A gain for each rule.
    std::vector<float> sliders;
    /// It falls only if some group plays in a pause, and only for the others. Else the whole stage fades.
    Gain pause;
    /// A designer's, as in Desk.
    bool has_solo = false;
    float highest_solo = 0;
    /// Some group's `level` is not 1.
    bool scales_levels = false;
    /// A layer has changed one.
    bool layers_scale_levels = false;
};

}  // namespace roomtone
