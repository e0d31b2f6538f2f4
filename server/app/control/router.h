#pragma once

#include <algorithm>

#include "core/model/mix_state.h"
#include "io/wire/message.h"

namespace roomtone {

/// Finds the mix groups of the sounds that come up while the scene plays.
class Router {
public:
    explicit Router(const Desk& desk) : desk_(desk) {}

    /// Fails if the sound names a group that the scene lacks.
    [[nodiscard]] Result<Route> route(const wire::Sound& sound) const {
        const auto group = desk_.groups.find(sound.group);
        if (!group && !sound.group.empty()) {
            return failure("the scene has no group {}", in_quotes(sound.group));
        }
        return route_of({sound.file, sound.entity_class, sound.channel,
                         sound.sound_level.value_or(normal_sound_level), group},
                        desk_);
    }

    /// For the audio thread, which may hold on to it for as long as this exists.
    [[nodiscard]] Result<const Route*> lasting_route(const wire::Sound& sound) {
        return route(sound).and_then([&](Route found) -> Result<const Route*> {
            if (!routes_.has_room_for(found)) {
                return failure("sounds have been in {} different sets of groups, which is the limit",
                               limits::routes);
            }
            return routes_.keep(std::move(found));
        });
    }

    [[nodiscard]] RouteStore& routes() noexcept { return routes_; }

    /// The gain of a sound that only just passes the group's first rule. If the mixer leaves the
    /// group out, a wider one may control that sound, and a wider one's slider always counts.
    [[nodiscard]] Gain gain_of(const MixGroup& group, const MixState& state) const {
        const Fader fader = fader_of(group, state);
        return fader.shut_out ? Gain{0} : fader.gain;
    }

private:
    [[nodiscard]] Fader fader_of(const MixGroup& group, const MixState& state) const {
        const MixRule& rule = desk_.rules[index_of(group.rule)];
        const auto [typical, is_new] = typical_routes_.try_emplace(rule.group);
        if (is_new) {
            const double level = std::max(std::min(normal_sound_level, rule.max_level), rule.min_level);
            typical->second =
                route_of({rule.path, rule.entity_class, rule.channel, level, rule.group}, desk_);
        }
        return state.fader_for(typical->second.steps);
    }

    const Desk& desk_;
    RouteStore routes_;
    mutable std::map<GroupId, Route> typical_routes_;
};

}  // namespace roomtone
