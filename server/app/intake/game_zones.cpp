#include "app/intake/game_zones.h"

#include <algorithm>

namespace roomtone {
namespace {

/// So that one input is little work for the audio thread.
constexpr std::size_t zones_per_input = 64;

std::optional<Shape> shape_of(const wire::ZoneEdit& edit, const Axes& axes) {
    if (const auto* const sphere = std::get_if<Sphere>(&edit.shape)) {
        return Shape(Sphere{axes.up_last(sphere->center), sphere->radius});
    }
    if (const auto* const box = std::get_if<wire::Box>(&edit.shape)) {
        return Shape(box_prism(axes.up_last(box->center), axes.up_last(box->size), box->rotation, axes));
    }
    const auto* const prism = std::get_if<Prism>(&edit.shape);
    return prism ? std::optional<Shape>(*prism) : std::nullopt;
}

/// An empty name leaves `id` as it is.
template <typename Id, typename Item>
Result<> set_by_name(std::optional<Id>& id, const std::string& name, std::string_view kind,
                     const Catalogue<Id, Item>& catalogue) {
    id = name.empty() ? id : catalogue.find(name);
    return id || name.empty() ? Result<>{} : failure("the scene has no {} {}", kind, in_quotes(name));
}

}  // namespace

GameZones::GameZones(const Scene& scene) : scene_(scene), map_(scene), next_id_(scene.zones.size()) {
    for (const Zone& zone : scene.zones) {
        scene_zones_.emplace(zone.name, *zone.kind);
    }
}

Result<> GameZones::edit(const wire::Zones& zones, std::uint64_t client_id, std::uint64_t socket) {
    // An empty entry is one to forget.
    std::map<std::string, std::optional<Zone>> changes;
    for (const std::string& name : zones.remove) {
        changes[name] = scene_zones_.contains(name)
                            ? std::optional(scene_.zones[index_of(scene_zones_.at(name))])
                            : std::nullopt;
        if (changes[name]) {
            changes[name]->enabled = false;
        }
    }
    for (const wire::ZoneEdit& edit : zones.put) {
        auto zone = build(edit);
        if (!zone) {
            return failure("zone {}: {}", in_quotes(edit.id), zone.error());
        }
        changes[edit.id] = std::move(*zone);
    }
    std::size_t total = entries_.size();
    for (const auto& [name, zone] : changes) {
        total = total + (zone ? 1 : 0) - entries_.count({client_id, name});
    }
    if (total > limits::game_zones) {
        return failure("games would have {} zones, and the limit is {}", total, limits::game_zones);
    }

    for (const auto& [name, zone] : changes) {
        if (const auto entry = entries_.find({client_id, name}); !zone && entry != entries_.end()) {
            erase(entry);
        }
    }
    for (auto& [name, zone] : changes) {
        if (zone) {
            put({client_id, name}, std::move(*zone), socket);
        }
    }
    return {};
}

void GameZones::drop_socket(std::uint64_t socket) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        entry = entry->second.socket == socket ? erase(entry) : std::next(entry);
    }
}

void GameZones::listen_to(std::uint64_t client_id) {
    for (const auto& [key, entry] : entries_) {
        if (key.first == audible_) {
            unsent_[entry.id] = nullptr;
        }
    }
    audible_ = client_id;
    for (const auto& [key, entry] : entries_) {
        if (key.first == audible_) {
            unsent_[entry.id] = entry.zone;
        }
    }
}

void GameZones::flush(const std::function<bool(Input)>& submit) {
    while (!unsent_.empty()) {
        const auto end = std::next(unsent_.begin(),
                                   static_cast<std::ptrdiff_t>(std::min(unsent_.size(), zones_per_input)));
        if (!submit(ZoneChanges{{unsent_.begin(), end}})) {
            return;
        }
        for (auto change = unsent_.begin(); change != end; change = unsent_.erase(change)) {
            map_.swap(change->first, change->second);
        }
    }
}

std::string GameZones::name_of(ZoneId id) const {
    if (index_of(id) < scene_.zones.size()) {
        return scene_.zones[index_of(id)].name;
    }
    const auto entry = id == world_zone
                           ? entries_.end()
                           : std::ranges::find(entries_, id, [](const auto& each) { return each.second.id; });
    return entry == entries_.end() ? "" : entry->first.second;
}

Result<Zone> GameZones::build(const wire::ZoneEdit& edit) const {
    const auto pattern = scene_zones_.find(edit.like.empty() ? edit.id : edit.like);
    if (pattern == scene_zones_.end() && !edit.like.empty()) {
        return failure("the scene has no zone {}", in_quotes(edit.like));
    }
    Zone zone =
        pattern == scene_zones_.end() ? with_defaults(wall_fields) : scene_.zones[index_of(pattern->second)];
    zone.name = edit.id;
    zone.enabled = true;
    if (auto shape = shape_of(edit, scene_.world.axes)) {
        zone.shape = std::move(shape);
    }
    if (!zone.shape) {
        return failure("it has no sphere, box or prism");
    }
    for (const auto& [member, value] : edit.settings) {
        zone.*member = value;
    }
    if (edit.positions != Positions{}) {
        zone.positions = edit.positions;
    }
    return set_by_name(zone.reverb, edit.reverb, "reverb", scene_.reverbs)
        .and_then([&] { return set_by_name(zone.mixer, edit.mixer, "mixer", scene_.desk.mixers); })
        .and_then(
            [&] { return set_by_name(zone.soundscape, edit.soundscape, "soundscape", scene_.soundscapes); })
        .map([&] { return std::move(zone); });
}

void GameZones::put(const Key& key, Zone zone, std::uint64_t socket) {
    const auto [found, is_new] = entries_.try_emplace(key);
    Entry& entry = found->second;
    if (const auto written = scene_zones_.find(key.second); written != scene_zones_.end()) {
        entry.id = written->second;
    } else if (is_new && free_ids_.empty()) {
        entry.id = static_cast<ZoneId>(next_id_++);
    } else if (is_new) {
        entry.id = free_ids_.back();
        free_ids_.pop_back();
    }
    entry.zone = std::make_shared<const Zone>(std::move(zone));
    entry.socket = socket;
    if (key.first == audible_) {
        unsent_[entry.id] = entry.zone;
    }
}

std::map<GameZones::Key, GameZones::Entry>::iterator GameZones::erase(std::map<Key, Entry>::iterator entry) {
    const ZoneId id = entry->second.id;
    if (entry->first.first == audible_) {
        unsent_[id] = nullptr;
    }
    if (index_of(id) >= scene_.zones.size()) {
        free_ids_.push_back(id);
    }
    return entries_.erase(entry);
}

}  // namespace roomtone
