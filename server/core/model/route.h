#pragma once

#include <set>

#include "core/model/desk.h"

namespace roomtone {

/// The sound level, in dB, of a sound that gives none: Source's SNDLVL_NORM.
inline constexpr double normal_sound_level = 75;

/// All that a rule can ask about a sound.
struct SoundTraits {
    std::string_view path;
    std::string_view entity_class;
    /// Source plays its ambience on this one.
    std::string_view channel = "CHAN_STATIC";
    double level = normal_sound_level;
    /// The group that it names outright.
    std::optional<GroupId> group;
};

/// The groups that a sound is in, first match first. Which of them controls it is up to the mixer.
struct Route {
    struct Step {
        GroupId group{};
        RuleId rule{};
        std::optional<SliderId> slider;
        /// False also where the sound would duck itself, through another of its groups.
        bool ducked = false;
        bool yields_slider = false;
        bool plays_in_pause = false;

        [[nodiscard]] static Step of(RuleId id, const Desk& desk) noexcept;
        auto operator<=>(const Step&) const = default;
    };

    std::vector<Step> steps;

    [[nodiscard]] bool plays_in_pause() const noexcept;
    auto operator<=>(const Route&) const = default;
};

inline const Route no_groups;

[[nodiscard]] Route route_of(const SoundTraits& sound, const Desk& desk);

/// A channel's name as rules hold it: folded, and without Source's CHAN_ in front.
[[nodiscard]] std::string channel_key(std::string_view name);

/// Keeps one copy of each route, at an address that the audio thread can hold on to.
class RouteStore {
public:
    RouteStore() = default;
    RouteStore(RouteStore&&) = default;
    RouteStore& operator=(RouteStore&&) = default;

    [[nodiscard]] const Route* keep(Route route) { return &*routes_.insert(std::move(route)).first; }
    [[nodiscard]] auto begin() const noexcept { return routes_.begin(); }
    [[nodiscard]] auto end() const noexcept { return routes_.end(); }
    [[nodiscard]] bool has_room_for(const Route& route) const {
        return routes_.size() < limits::routes || routes_.contains(route);
    }

private:
    std::set<Route> routes_;
};

}  // namespace roomtone
