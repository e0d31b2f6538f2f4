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

void GameZones::adopt(const Scene& scene) {
    scene_ = &scene;
    map_.emplace(scene);
    scene_zones_.clear();
    for (const Zone& zone : scene.zones) {
        scene_zones_.emplace(zone.name, *zone.kind);
    }
}

void GameZones::rebuild(const Scene& scene, const std::function<void(const std::string&)>& warn) {
    adopt(scene);
    unsent_.clear();
    for (auto& [key, entry] : entries_) {
        auto zone =
            entry.edit
                ? build(*entry.edit).transform([](Zone made) { return std::optional(std::move(made)); })
                : removed(key.second);
        if (!zone) {
            warn(fmt::format("the game's zone {} is left out: {}", in_quotes(key.second), zone.error()));
        }
        put(key, entry, zone.value_or(std::nullopt));
    }
}

Result<> GameZones::edit(const wire::Zones& zones, std::uint64_t client_id, std::uint64_t socket) {
    // An empty one is a heartbeat.
    if (!zones.put.empty() || !zones.remove.empty()) {
        drop_orphans();
    }
    // One with no zone is one to forget.
    std::map<std::string, std::pair<std::optional<wire::ZoneEdit>, std::optional<Zone>>> changes;
    for (const std::string& name : zones.remove) {
        changes[name] = {std::nullopt, removed(name)};
    }
    for (const wire::ZoneEdit& edit : zones.put) {
        auto zone = build(edit);
        if (!zone) {
            const std::size_t others = zones.put.size() - 1;
            return failure("zone {}: {}{}", in_quotes(edit.id), zone.error(),
                           others == 0 ? "" : fmt::format("; {} more in its message went with it", others));
        }
        changes[edit.id] = {edit, std::move(*zone)};
    }
    std::size_t total = entries_.size();
    for (const auto& [name, change] : changes) {
        total = total + (change.second ? 1 : 0) - entries_.count({client_id, name});
    }
    if (total > limits::game_zones) {
        return failure("games would have {} zones, and the limit is {}", total, limits::game_zones);
    }

    for (const auto& [name, change] : changes) {
        if (const auto entry = entries_.find({client_id, name}); !change.second && entry != entries_.end()) {
            erase(entry);
        }
    }
    for (auto& [name, change] : changes) {
        if (auto& [edit, zone] = change; zone) {
            const Key key{client_id, name};
            Entry& entry = entries_[key];
            entry.edit = std::move(edit);
            entry.socket = socket;
            put(key, entry, std::move(zone));
        }
    }
    return {};
}

void GameZones::drop_socket(std::uint64_t socket) {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        if (entry->second.socket == socket && entry->first.first == audible_) {
            entry->second.socket.reset();
            has_orphans_ = true;
        }
        entry = entry->second.socket == socket ? erase(entry) : std::next(entry);
    }
}

void GameZones::drop_orphans() {
    if (std::exchange(has_orphans_, false)) {
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            entry = entry->second.socket ? std::next(entry) : erase(entry);
        }
    }
}

void GameZones::listen_to(std::optional<std::uint64_t> client_id) {
    drop_orphans();
    for (const auto& [key, entry] : entries_) {
        if (key.first == audible_) {
            unsent_[id_of(key, entry)] = nullptr;
        }
    }
    audible_ = client_id;
    for (const auto& [key, entry] : entries_) {
        if (key.first == audible_) {
            unsent_[id_of(key, entry)] = entry.zone;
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
            map_->swap(change->first, change->second);
        }
    }
}

std::string GameZones::name_of(std::size_t place) const {
    const auto entry = std::ranges::find(entries_, place, [](const auto& each) { return each.second.place; });
    return entry == entries_.end() ? "" : entry->first.second;
}

std::vector<const Zone*> GameZones::audible() const {
    std::vector<const Zone*> zones;
    for (const auto& [key, entry] : entries_) {
        if (key.first == audible_ && entry.zone) {
            zones.push_back(entry.zone.get());
        }
    }
    return zones;
}

Result<Zone> GameZones::build(const wire::ZoneEdit& edit) const {
    const auto pattern = scene_zones_.find(edit.like.empty() ? edit.id : edit.like);
    if (pattern == scene_zones_.end() && !edit.like.empty()) {
        return failure("the scene has no zone {}", in_quotes(edit.like));
    }
    Zone zone =
        pattern == scene_zones_.end() ? with_defaults(wall_fields) : scene_->zones[index_of(pattern->second)];
    zone.name = edit.id;
    zone.enabled = true;
    if (auto shape = shape_of(edit, scene_->world.axes)) {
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
    return set_by_name(zone.reverb, edit.reverb, "reverb", scene_->reverbs)
        .and_then([&] { return set_by_name(zone.mixer, edit.mixer, "mixer", scene_->desk.mixers); })
        .and_then(
            [&] { return set_by_name(zone.soundscape, edit.soundscape, "soundscape", scene_->soundscapes); })
        .transform([&] { return std::move(zone); });
}

std::optional<Zone> GameZones::removed(const std::string& name) const {
    const auto written = scene_zones_.find(name);
    if (written == scene_zones_.end()) {
        return std::nullopt;
    }
    Zone zone = scene_->zones[index_of(written->second)];
    zone.enabled = false;
    return zone;
}

ZoneId GameZones::id_of(const Key& key, const Entry& entry) const {
    const auto written = scene_zones_.find(key.second);
    return written == scene_zones_.end() ? static_cast<ZoneId>(scene_->zones.size() + *entry.place)
                                         : written->second;
}

void GameZones::put(const Key& key, Entry& entry, std::optional<Zone> zone) {
    if (!entry.place && !scene_zones_.contains(key.second)) {
        if (free_places_.empty()) {
            free_places_.push_back(next_place_++);
        }
        entry.place = free_places_.back();
        free_places_.pop_back();
    }
    entry.zone = zone ? std::make_shared<const Zone>(std::move(*zone)) : nullptr;
    if (key.first == audible_) {
        unsent_[id_of(key, entry)] = entry.zone;
    }
}

std::map<GameZones::Key, GameZones::Entry>::iterator GameZones::erase(std::map<Key, Entry>::iterator entry) {
    if (entry->first.first == audible_) {
        unsent_[id_of(entry->first, entry->second)] = nullptr;
    }
    if (entry->second.place) {
        free_places_.push_back(*entry->second.place);
    }
    return entries_.erase(entry);
}

}  // namespace roomtone
