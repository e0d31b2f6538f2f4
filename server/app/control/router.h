#pragma once

#include "core/model/route.h"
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
        return route_of({sound.file, sound.emitter_class, sound.channel,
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

private:
    const Desk& desk_;
    RouteStore routes_;
};

}  // namespace roomtone
