#include "core/model/zone_map.h"

#include <tuple>
#include <utility>

namespace roomtone {
namespace {

/// In metres: just over the swing of a position that jitters 5 cm to each side.
constexpr double grip = 0.11;

}  // namespace

ZoneMap::ZoneMap(const Scene& scene)
    : scene_(scene),
      grip_(grip * scene.world.axes.metre),
      from_game_(scene.zones.size() + limits::game_zones),
      grid_(from_game_.size()) {
    for (std::uint32_t i = 0; i < scene.zones.size(); ++i) {
        if (const auto reach = reach_of(ZoneId{i})) {
            grid_.insert(ZoneId{i}, *reach);
        }
    }
}

void ZoneMap::swap(ZoneId id, std::shared_ptr<const Zone>& zone) noexcept {
    note_change(reach_of(id));
    grid_.remove(id);
    from_game_[index_of(id)].swap(zone);
    if (const auto reach = reach_of(id)) {
        note_change(reach);
        grid_.insert(id, *reach);
    }
}

bool ZoneMap::commit() noexcept {
    if (!changing_) {
        return false;
    }
    changed_ = *std::exchange(changing_, std::nullopt);
    ++version_;
    return true;
}

const Zone& ZoneMap::operator[](ZoneId id) const noexcept {
    if (id != world_zone && from_game_[index_of(id)]) {
        return *from_game_[index_of(id)];
    }
    return index_of(id) < scene_.zones.size() ? scene_.zones[index_of(id)] : scene_.world.outside;
}

bool ZoneMap::outranks(ZoneId a, ZoneId b) const noexcept {
    // The volume is a float, so that rounding does not tell two rooms of one size apart. A game's zones go by
    // name, since their places depend on the order that they came in.
    const auto rank = [&](ZoneId id) {
        const Zone& zone = (*this)[id];
        return std::tuple(-zone.priority, static_cast<float>(zone.shape->volume()),
                          std::min<std::size_t>(index_of(id), scene_.zones.size()),
                          std::string_view(zone.name));
    };
    return rank(a) < rank(b);
}

ZoneMap::Home ZoneMap::home_at(Vec3 point, ZoneId before) const noexcept {
    ZoneId best = world_zone;
    ZoneId best_with_reverb = world_zone;
    for_each_near(point, [&](ZoneId id, double distance) {
        const auto beats = [&](ZoneId other) { return other == world_zone || outranks(id, other); };
        if (is_inside(distance, id == before)) {
            best = beats(best) ? id : best;
            best_with_reverb = (*this)[id].reverb && beats(best_with_reverb) ? id : best_with_reverb;
        }
    });
    return {best, best_with_reverb == world_zone ? std::nullopt : (*this)[best_with_reverb].reverb};
}

bool ZoneMap::may_have_changed(Vec3 point, std::uint32_t since) const noexcept {
    return since != version_ &&
           (since + 1 != version_ || changed_.contains(scene_.world.axes.up_last(point)));
}

std::optional<Bounds> ZoneMap::reach_of(ZoneId id) const noexcept {
    const Zone& zone = (*this)[id];
    if (!zone.shape || !zone.enabled) {
        return std::nullopt;
    }
    return zone.shape->bounds().grown_by(std::max(zone.blend / 2, grip_));
}

void ZoneMap::note_change(const std::optional<Bounds>& reach) noexcept {
    if (reach) {
        changing_ = changing_ ? changing_->joined_with(*reach) : *reach;
    }
}

}  // namespace roomtone
