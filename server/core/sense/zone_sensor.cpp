#include "core/sense/zone_sensor.h"

#include <utility>

namespace roomtone {

ZoneSensor::ZoneSensor(const Scene& scene) : map_(scene), inside_(map_.capacity()) {
    present_.reserve(map_.capacity());
    before_.reserve(map_.capacity());
}

void ZoneSensor::change(ZoneChanges& changes) noexcept {
    for (auto& [id, zone] : changes.zones) {
        map_.swap(id, zone);
    }
}

void ZoneSensor::move_to(Vec3 position) noexcept {
    moved_ = moved_ || position != position_;
    position_ = position;
}

void ZoneSensor::refresh() noexcept {
    const bool zones_changed = map_.commit();
    if (!zones_changed && !moved_ && !jumping_) {
        return;
    }
    find_present();
    const bool shares_changed = share_out();
    const bool crossed = note_crossing();
    if (zones_changed || shares_changed || crossed || jumping_) {
        const auto blends = [&](const Presence& each) { return map_[each.zone].blend > 0; };
        whereabouts_.by_distance =
            !crossed && (std::ranges::any_of(present_, blends) || std::ranges::any_of(before_, blends));
        whereabouts_.jumps += jumping_ ? 1 : 0;
        ++whereabouts_.version;
    }
    moved_ = false;
    jumping_ = false;
}

void ZoneSensor::find_present() noexcept {
    before_.swap(present_);
    present_.clear();
    map_.for_each_near(position_, [&](ZoneId id, double distance) {
        const bool inside = map_.is_inside(distance, inside_[index_of(id)] && !jumping_);
        const double blend = map_[id].blend;
        const double weight =
            blend > 0 ? std::clamp(0.5 - distance / blend, 0.0, 1.0) : static_cast<double>(inside);
        if (inside || weight > 0) {
            present_.push_back({id, weight, inside});
        }
    });
    std::ranges::sort(present_, [&](ZoneId a, ZoneId b) { return map_.outranks(a, b); }, &Presence::zone);
    for (const Presence& presence : before_) {
        inside_[index_of(presence.zone)] = false;
    }
    for (const Presence& presence : present_) {
        inside_[index_of(presence.zone)] = presence.inside;
    }
}

bool ZoneSensor::share_out() noexcept {
    // Each zone takes its weight of what the higher ones left, and the world has the rest.
    std::size_t count = 0;
    double unclaimed = 1;
    bool changed = false;
    const auto claim = [&](ZoneId zone, double weight) {
        const Whereabouts::Part part = part_for(zone, unclaimed * weight);
        const Whereabouts::Part old = std::exchange(whereabouts_.parts[count++], part);
        changed = changed || old.zone != part.zone || old.share != part.share;
        unclaimed *= 1 - weight;
    };
    for (const Presence& presence : present_) {
        if (unclaimed > 0 && count + 1 < whereabouts_.parts.size()) {
            claim(presence.zone, presence.weight);
        }
    }
    if (unclaimed > 0) {
        claim(world_zone, 1);
    }
    return std::exchange(whereabouts_.part_count, count) != count || changed;
}

bool ZoneSensor::note_crossing() noexcept {
    const ZoneId id = highest([](const Zone& zone) { return zone.blend == 0; });
    const bool crossed = id != whereabouts_.entered.zone;
    if (crossed) {
        whereabouts_.left_times = whereabouts_.entered_times;
    }
    whereabouts_.entered = part_for(id, 1);
    whereabouts_.entered_times = {Seconds{map_[id].exterior_time}, Seconds{map_[id].exterior_lpf_time}};
    return crossed;
}

Whereabouts::Part ZoneSensor::part_for(ZoneId id, double share) const noexcept {
    const Zone& zone = map_[id];
    return {id,
            zone.kind.value_or(id),
            static_cast<float>(share),
            {static_cast<float>(zone.exterior_volume), static_cast<float>(zone.exterior_lpf)}};
}

}  // namespace roomtone
