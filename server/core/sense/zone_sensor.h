#pragma once

#include <algorithm>
#include <span>

#include "core/model/continuity.h"
#include "core/model/input.h"
#include "core/model/whereabouts.h"
#include "core/model/zone_map.h"

namespace roomtone {

/// Follows the listener through the zones.
class ZoneSensor {
public:
    /// A zone that the listener is in, or on the border of.
    struct Presence {
        ZoneId zone{};
        /// 1 inside and 0 outside, passing through a half on the boundary if the zone has a blend.
        double weight = 0;
        bool inside = false;
        /// The listener has just stepped from it into a neighbour, and must come well back in to count.
        bool yielded = false;
        /// To its boundary. Negative inside.
        double distance = 0;
    };

    explicit ZoneSensor(const Scene& scene);

    /// The game's zones must be in already.
    void take_over(const ZoneSensor& earlier, const Continuity& continuity) noexcept;
    void change(ZoneChanges& changes) noexcept;
    void move_to(Vec3 position, Vec3 camera) noexcept;
    /// The listener did not walk to the next position.
    void forget() noexcept { jumping_ = true; }
    /// Brings all that follows up to date. It costs nothing unless the listener or a zone has moved.
    void refresh() noexcept;

    /// Highest rank first.
    [[nodiscard]] std::span<const Presence> present() const noexcept { return present_; }
    [[nodiscard]] const Whereabouts& whereabouts() const noexcept { return whereabouts_; }
    [[nodiscard]] const ZoneMap& map() const noexcept { return map_; }

    /// The highest zone around the listener that `wanted` holds for, or else the world.
    [[nodiscard]] ZoneId highest(const auto& wanted) const noexcept {
        const auto found = std::ranges::find_if(
            present_, [&](const Presence& each) { return each.inside && wanted(map_[each.zone]); });
        return found == present_.end() ? world_zone : found->zone;
    }

private:
    void find_present() noexcept;
    /// Whether any share changed.
    bool share_out() noexcept;
    /// Whether the listener has crossed a border that fades by time.
    bool note_crossing() noexcept;
    [[nodiscard]] Whereabouts::Part part_for(ZoneId id, double share) const noexcept;

    ZoneMap map_;
    std::vector<Presence> present_;
    std::vector<Presence> before_;
    // By zone.
    std::vector<bool> inside_;
    std::vector<bool> yielded_;
    Whereabouts whereabouts_;
    Vec3 position_;
    Vec3 camera_;
    bool moved_ = false;
    /// The scene has changed, and so may any zone.
    bool edited_ = false;
    bool jumping_ = true;
};

}  // namespace roomtone
