#include "core/model/continuity.h"

#include <functional>
#include <map>
#include <tuple>

namespace roomtone {
namespace {

/// Links the items that have the same key. Of several with one key, the first goes with the first.
template <typename Id>
void match(Successors<Id>& successors, const auto& earlier, const auto& later, const auto& key_before,
           const auto& key_after) {
    std::multimap<std::decay_t<decltype(std::invoke(key_after, *later.begin()))>, Id> unclaimed;
    for (const auto& item : later) {
        unclaimed.emplace(std::invoke(key_after, item), next_id<Id>(unclaimed));
    }
    std::size_t index = 0;
    for (const auto& item : earlier) {
        if (const auto [first, end] = unclaimed.equal_range(std::invoke(key_before, item)); first != end) {
            successors.link(static_cast<Id>(index), unclaimed.extract(first).mapped());
        }
        ++index;
    }
}

}  // namespace

Continuity::Continuity(const PreparedScene& earlier, const PreparedScene& later) {
    const Scene& before = earlier.scene;
    const Scene& after = later.scene;
    // `key` is given the version that the item is in.
    const auto link = [&](auto& successors, const auto& list, const auto& key) {
        match(
            successors, std::invoke(list, before), std::invoke(list, after),
            [&](const auto& item) { return key(earlier, item); },
            [&](const auto& item) { return key(later, item); });
    };
    const auto name = [](const PreparedScene&, const auto& item) { return item.name; };
    const auto path = [](const PreparedScene&, const auto& item) { return item.sound.path; };
    const auto caller = [](const PreparedScene& in, const auto& item) {
        return in.scene.caller(item.caller).sound.path;
    };
    const auto on_desk = [](auto list) {
        return [list](const Scene& scene) -> const auto& { return scene.desk.*list; };
    };

    link(signals, &Scene::signals, name);
    link(zones, &Scene::zones, name);
    link(reverbs, &Scene::reverbs, name);
    link(soundscapes, &Scene::soundscapes, name);
    link(groups, on_desk(&Desk::groups), name);
    link(mixers, on_desk(&Desk::mixers), name);
    link(layers, on_desk(&Desk::layers), name);
    link(sliders, on_desk(&Desk::sliders), name);
    link(rules, on_desk(&Desk::rules),
         [](const PreparedScene& in, const MixRule& rule) { return in.scene.desk.groups[rule.group].name; });
    link(triggers, on_desk(&Desk::triggers), [](const PreparedScene& in, const Trigger& trigger) {
        return std::pair(in.scene.desk.layers[trigger.layer].name, in.scene.desk.groups[trigger.group].name);
    });
    match(streams, earlier.streams, later.streams, std::identity{}, std::identity{});
    link(stems, &Scene::stems, [](const PreparedScene&, const Stem& stem) { return stem.source.user; });
    link(crowds, &Scene::crowds, path);
    link(emitters, &Scene::emitters, [](const PreparedScene& in, const Emitter& emitter) {
        return std::pair(emitter.sound.path, in.emitter_clips[&emitter - in.scene.emitters.data()]);
    });
    link(callers, &Scene::callers, path);
    link(clips, &Scene::clips, [](const PreparedScene&, const PoolClip& clip) {
        return std::pair(clip.source.user, clip.source.file);
    });
    link(scatters, &Scene::scatters, caller);
    link(swarms, &Scene::swarms, caller);
    link(events, &Scene::events,
         [](const PreparedScene&, const Event& event) { return std::pair(event.name, event.looped); });

    for (std::uint32_t i = 0; i < before.events.size(); ++i) {
        const Event& event = before.events[EventId{i}];
        if (const auto next = events.of(EventId{i});
            next && (!event.looped || starts_alike(earlier, event, later, after.events[*next]))) {
            event_voices.link(EventId{i}, *next);
        }
    }
    // The game's zones keep their order, behind the scene's.
    for (std::size_t i = 0; i < limits::game_zones; ++i) {
        zones.link(static_cast<ZoneId>(before.zones.size() + i), static_cast<ZoneId>(after.zones.size() + i));
    }
}

void Continuity::link_routes(const RouteStore& earlier, const Desk& later, RouteStore& store) {
    for (const Route& route : earlier) {
        routes_.emplace_back(&route, store.keep(route_on(later, route)));
    }
    std::ranges::sort(routes_, {}, [](const auto& link) { return link.first; });
}

const Route* Continuity::route(const Route* earlier) const noexcept {
    const auto link =
        std::ranges::lower_bound(routes_, earlier, {}, [](const auto& each) { return each.first; });
    return link != routes_.end() && link->first == earlier ? link->second : &no_groups;
}

Route Continuity::route_on(const Desk& later, const Route& earlier) const {
    Route route;
    for (const Route::Step& step : earlier.steps) {
        if (const auto id = rules.of(step.rule)) {
            Route::Step& kept = route.steps.emplace_back(Route::Step::of(*id, later));
            kept.ducked = kept.ducked && step.ducked;
        }
    }
    return route;
}

bool Continuity::starts_alike(const PreparedScene& earlier, const Event& before, const PreparedScene& later,
                              const Event& after) const {
    const Caller& a = earlier.scene.caller(before.caller);
    const Caller& b = later.scene.caller(after.caller);
    const auto settings = [](const Caller& caller) {
        return std::tuple(caller.clip_count, caller.law, caller.sound.sound_level, caller.sound.zoning.by,
                          caller.falloff[0].highest(), caller.falloff[1].highest(), caller.vary_db.highest(),
                          caller.vary_pitch.highest());
    };
    bool alike = settings(a) == settings(b) && zone(a.sound.zoning.named) == b.sound.zoning.named;
    for (std::size_t i = 0; alike && i < a.clip_count; ++i) {
        alike = earlier.pool_clips[a.first_clip + i] == later.pool_clips[b.first_clip + i] &&
                route_on(later.scene.desk, *earlier.scene.clips[a.first_clip + i].route) ==
                    *later.scene.clips[b.first_clip + i].route;
    }
    return alike;
}

}  // namespace roomtone
