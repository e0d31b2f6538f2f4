#include "core/model/route.h"

#include <algorithm>
#include <cmath>

namespace roomtone {

Route::Step Route::Step::of(RuleId id, const Desk& desk) noexcept {
    const MixRule& rule = desk.rules[index_of(id)];
    return {rule.group, id, rule.slider, rule.ducked, rule.yields_slider, rule.plays_in_pause};
}

bool Route::plays_in_pause() const noexcept {
    return std::ranges::any_of(steps, &Step::plays_in_pause);
}

Route route_of(const SoundTraits& sound, const Desk& desk) {
    const std::string path = folded(sound.path);
    const std::string entity_class = folded(sound.entity_class);
    const std::string channel = channel_key(sound.channel);
    // Source's levels are whole numbers, and its rules leave gaps between them: 0 to 70, 71 to 90.
    const double level = std::floor(sound.level);
    const auto matches = [&](const MixRule& rule) {
        return !rule.by_name_only && level >= rule.min_level && level <= rule.max_level &&
               (rule.channel.empty() || rule.channel == channel) &&
               entity_class.contains(rule.entity_class) && path.contains(rule.path);
    };

    Route route;
    std::vector<bool> joined(desk.groups.size());
    double ducks_below = -HUGE_VAL;
    const auto join = [&](RuleId id) {
        const MixRule& rule = desk.rules[index_of(id)];
        if (!joined[index_of(rule.group)]) {
            joined[index_of(rule.group)] = true;
            route.steps.push_back(Route::Step::of(id, desk));
            ducks_below = rule.ducks ? std::max(ducks_below, rule.priority) : ducks_below;
        }
    };
    if (sound.group) {
        join(desk.groups[*sound.group].rule);
    }
    for (std::uint32_t i = 0; i < desk.rules.size(); ++i) {
        if (matches(desk.rules[i])) {
            join(RuleId{i});
        }
    }
    for (Route::Step& step : route.steps) {
        step.ducked = step.ducked && desk.rules[index_of(step.rule)].priority >= ducks_below;
    }
    return route;
}

std::string channel_key(std::string_view name) {
    constexpr std::string_view prefix = "chan_";
    const std::string key = folded(name);
    return key.starts_with(prefix) ? key.substr(prefix.size()) : key;
}

}  // namespace roomtone
