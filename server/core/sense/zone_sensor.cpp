#include "core/sense/zone_sensor.h"

#include <functional>
#include <utility>

namespace roomtone {

ZoneSensor::ZoneSensor(const Scene& scene)
    : map_(scene), inside_(map_.capacity()), yielded_(map_.capacity()) {
    present_.reserve(map_.capacity());
    before_.reserve(map_.capacity());
}

void ZoneSensor::take_over(const ZoneSensor& earlier, const Continuity& continuity) noexcept {
    for (Presence presence : earlier.present_) {
        presence.zone = continuity.zone(presence.zone);
        if (presence.zone != world_zone) {
            present_.push_back(presence);
            inside_[index_of(presence.zone)] = presence.inside;
            yielded_[index_of(presence.zone)] = presence.yielded;
        }
    }
    whereabouts_ = earlier.whereabouts_;
    whereabouts_.entered.zone = continuity.zone(whereabouts_.entered.zone);
    jumping_ = earlier.jumping_;
    edited_ = true;
}

void ZoneSensor::change(ZoneChanges& changes) noexcept {
    for (auto& [id, zone] : changes.zones) {
        map_.swap(id, zone);
    }
}

void ZoneSensor::move_to(Vec3 position, Vec3 camera) noexcept {
    moved_ = moved_ || position != position_ || camera != camera_;
    position_ = position;
    camera_ = camera;
}

void ZoneSensor::refresh() noexcept {
    const bool zones_changed = map_.commit() || edited_;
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
    edited_ = false;
    jumping_ = false;
}

void ZoneSensor::find_present() noexcept {
    before_.swap(present_);
    present_.clear();
    bool entered_any = false;
    const auto meet = [&](ZoneId id, double distance) {
        const bool was_inside = inside_[index_of(id)] && !jumping_;
        const bool yielded = yielded_[index_of(id)] && !jumping_ && map_.is_inside(std::abs(distance), true);
        const bool inside = !yielded && map_.is_inside(distance, was_inside);
        entered_any = entered_any || (inside && !was_inside);
        present_.push_back({.zone = id, .inside = inside, .yielded = yielded, .distance = distance});
    };
    map_.for_each_near(position_, std::not_fn(&Zone::follows_camera), meet);
    map_.for_each_near(camera_, std::mem_fn(&Zone::follows_camera), meet);
    for (const Presence& presence : before_) {
        inside_[index_of(presence.zone)] = yielded_[index_of(presence.zone)] = false;
    }
    for (Presence& presence : present_) {
        if (entered_any && presence.inside && presence.distance > 0) {
            presence.inside = false;
            presence.yielded = true;
        }
        const double blend = map_[presence.zone].blend;
        presence.weight = blend > 0 ? std::clamp(0.5 - presence.distance / blend, 0.0, 1.0)
                                    : static_cast<double>(presence.inside);
        inside_[index_of(presence.zone)] = presence.inside;
        yielded_[index_of(presence.zone)] = presence.yielded;
    }
    std::erase_if(present_,
                  [](const Presence& each) { return each.weight == 0 && !each.inside && !each.yielded; });
    std::ranges::sort(present_, [&](ZoneId a, ZoneId b) { return map_.outranks(a, b); }, &Presence::zone);
}

bool ZoneSensor::share_out() noexcept {
    // Each zone takes its weight, or what the higher ones left. So two that adjoin leave nothing to the
    // world.
    std::size_t count = 0;
    double unclaimed = 1;
    bool changed = false;
    const auto claim = [&](ZoneId zone, double weight) {
        const Whereabouts::Part part = part_for(zone, std::min(weight, unclaimed));
        const Whereabouts::Part old = std::exchange(whereabouts_.parts[count++], part);
        changed = changed || old.zone != part.zone || old.share != part.share;
        unclaimed -= weight;
    };
    for (const Presence& presence : present_) {
        if (presence.weight > 0 && unclaimed > 1e-9 && count + 1 < whereabouts_.parts.size()) {
            claim(presence.zone, presence.weight);
        }
    }
    if (unclaimed > 1e-9) {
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
