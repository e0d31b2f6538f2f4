#include "io/config/desk_checks.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/model/route.h"

namespace roomtone {
namespace {

/// Each rule is compared with this many at the top, so that a huge file is still checked quickly.
constexpr std::size_t most_compared = 2'048;

bool takes_all_of(const MixRule& wide, const MixRule& narrow) {
    return !wide.by_name_only && wide.min_level <= narrow.min_level && wide.max_level >= narrow.max_level &&
           (wide.channel.empty() || wide.channel == narrow.channel) &&
           narrow.entity_class.contains(wide.entity_class) && narrow.path.contains(wide.path);
}

/// For each group, the mixers that list it, in order.
std::vector<std::vector<std::uint32_t>> listings_of(const Desk& desk) {
    std::vector<std::vector<std::uint32_t>> listings(desk.groups.size());
    for (std::uint32_t mixer = 0; mixer < desk.mixers.size(); ++mixer) {
        for (const auto& [group, row] : desk.mixers[MixerId{mixer}].rows) {
            listings[index_of(group)].push_back(mixer);
        }
    }
    return listings;
}

}  // namespace

void check_desk(const Desk& desk, Diagnostics& diagnostics) {
    const auto listings = listings_of(desk);
    for (std::size_t i = 0; i < desk.rules.size(); ++i) {
        const MixRule& rule = desk.rules[i];
        const std::span earlier = std::span(desk.rules).first(std::min(i, most_compared));
        // A mixer that lists only the later group reaches it all the same.
        const auto hider = std::ranges::find_if(earlier, [&](const MixRule& other) {
            return other.group != rule.group && takes_all_of(other, rule) &&
                   std::ranges::includes(listings[index_of(other.group)], listings[index_of(rule.group)]);
        });
        if (!rule.by_name_only && hider != earlier.end()) {
            const std::string hiding = in_quotes(desk.groups[hider->group].name);
            diagnostics.warning(
                rule.place,
                fmt::format("the rule for {} is shadowed: {}, on line {}, takes all its sounds first",
                            in_quotes(desk.groups[rule.group].name), hiding, hider->place.line),
                fmt::format("move it above {}, unless its sounds name their group", hiding));
        }
    }

    const auto catch_all = std::ranges::find_if(desk.rules, [&](const MixRule& rule) {
        return takes_all_of(rule, with_defaults(rule_fields)) &&
               listings[index_of(rule.group)].size() == desk.mixers.size();
    });
    if (catch_all == desk.rules.end() || desk.mixers.size() == 0) {
        return;
    }
    for (const Layer& layer : desk.layers) {
        for (const auto& [group, row] : layer.rows) {
            if (listings[index_of(group)].empty()) {
                diagnostics.warning(
                    row.place,
                    fmt::format("layer {} does not reach {}: no mixer lists it, so {} controls its sounds",
                                in_quotes(layer.name), in_quotes(desk.groups[group].name),
                                in_quotes(desk.groups[catch_all->group].name)),
                    "give the group a row in a mixer");
            }
        }
    }
}

std::string checked_channel(std::string_view name, Place place, Diagnostics& diagnostics) {
    constexpr std::array<std::string_view, 8> channels{"CHAN_AUTO",   "CHAN_WEAPON", "CHAN_VOICE",
                                                       "CHAN_VOICE2", "CHAN_ITEM",   "CHAN_BODY",
                                                       "CHAN_STREAM", "CHAN_STATIC"};
    std::string key = channel_key(name);
    if (key.size() < name.size() && !std::ranges::contains(channels, key, channel_key)) {
        diagnostics.warning(place, fmt::format("Source has no channel {}", in_quotes(name)),
                            suggest(name, channels));
    }
    return key;
}

}  // namespace roomtone
