#include "core/render/zone_fade.h"

#include <algorithm>
#include <span>
#include <utility>

namespace roomtone {
namespace {

/// Enough to join up the steps between snapshots, on a border that blends by distance.
constexpr Seconds blend_lag{0.1};

/// A sound that names a zone is at home in the game's copies of it too.
bool is_home(const Whereabouts::Part& part, ZoneId zone, Zoning zoning) {
    return part.zone == zone || (zoning.by == Zoning::By::name && part.kind == zone);
}

/// In its own zone a sound is clear. From any other it crosses two walls, and each takes its share.
std::array<float, 4> targets_for(ZoneId id, const Zone& zone, Zoning zoning, const Whereabouts& listener) {
    std::array<float, 4> targets{1, 1, 1, 1};
    for (const Whereabouts::Part& part : std::span(listener.parts).first(listener.part_count)) {
        if (!is_home(part, id, zoning)) {
            const std::array walls{static_cast<float>(zone.interior_volume),
                                   static_cast<float>(zone.interior_lpf), part.exterior.volume,
                                   part.exterior.lpf};
            for (std::size_t i = 0; i < targets.size(); ++i) {
                targets[i] = std::max(targets[i] + part.share * (walls[i] - 1), 0.0F);
            }
        }
    }
    return targets;
}

}  // namespace

void ZoneFade::Ramp::head_for(float goal, std::optional<Seconds> time) noexcept {
    if (std::exchange(target, goal) != goal) {
        blocks_left = time ? static_cast<float>(*time / block_time)
                           : std::max(blocks_left, static_cast<float>(blend_lag / block_time));
    }
}

void ZoneFade::aim(Zoning zoning, Vec3 position, const ZoneMap& zones, const Whereabouts& listener) noexcept {
    const bool jumping = fresh_ || jumps_ != listener.jumps;
    const ZoneId before = jumping ? world_zone : zone_;
    if (zoning.by == Zoning::By::name) {
        zone_ = zoning.named;
        reverb_ = zone_ == world_zone ? std::nullopt : zones[zone_].reverb;
    } else if (jumping || moved_ || zones.may_have_changed(position, map_version_)) {
        const ZoneMap::Home home = zones.home_at(position, before);
        zone_ = home.zone;
        reverb_ = home.reverb;
    }
    const bool listener_changed = version_ != listener.version;
    version_ = listener.version;
    map_version_ = zones.version();
    jumps_ = listener.jumps;
    fresh_ = false;
    moved_ = false;
    if (!jumping && !listener_changed && zone_ == before) {
        return;
    }

    // Each wall fades in its own zone's time. The world has no wall to time, so the zone just left does.
    const Zone& own = zones[zone_ == world_zone ? before : zone_];
    const bool wall_was_left =
        zone_ == before && (listener.entered.zone == world_zone || is_home(listener.entered, zone_, zoning));
    const FadeTimes exterior = wall_was_left ? listener.left_times : listener.entered_times;
    const std::array times{Seconds{own.interior_time}, Seconds{own.interior_lpf_time}, exterior.volume,
                           exterior.lpf};

    const bool by_distance = listener.by_distance && zone_ == before;
    const std::array<float, 4> targets = targets_for(zone_, zones[zone_], zoning, listener);
    for (std::size_t i = 0; i < ramps_.size(); ++i) {
        if (jumping) {
            ramps_[i] = {targets[i], targets[i]};
        } else {
            ramps_[i].head_for(targets[i], by_distance ? std::nullopt : std::optional(times[i]));
        }
    }
    fading_ = true;
}

void ZoneFade::fade() noexcept {
    fading_ = false;
    for (Ramp& ramp : ramps_) {
        ramp.value =
            ramp.blocks_left <= 1 ? ramp.target : ramp.value + (ramp.target - ramp.value) / ramp.blocks_left;
        ramp.blocks_left = std::max(ramp.blocks_left - 1, 0.0F);
        fading_ = fading_ || ramp.blocks_left > 0;
    }
    now_ = {ramps_[0].value * ramps_[2].value, ramps_[1].value * ramps_[3].value};
}

}  // namespace roomtone
