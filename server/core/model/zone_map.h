#pragma once

#include <memory>

#include "core/model/scene.h"
#include "core/model/zone_grid.h"

namespace roomtone {

/// Every zone that is in the world now: the scene's, and the game's. Points are on the game's axes.
class ZoneMap {
public:
    explicit ZoneMap(const Scene& scene);

    /// Swaps the game's version of a zone for `zone`. Without one, a scene's zone is as it was written.
    void swap(ZoneId id, std::shared_ptr<const Zone>& zone) noexcept;
    /// Ends a run of swaps. False if there was none.
    bool commit() noexcept;

    [[nodiscard]] std::size_t capacity() const noexcept { return from_game_.size(); }
    /// A zone that has been removed is like the world.
    [[nodiscard]] const Zone& operator[](ZoneId id) const noexcept;
    [[nodiscard]] bool outranks(ZoneId a, ZoneId b) const noexcept;

    /// Calls `visit` with each `wanted` zone whose border or inside holds `point`, and how far outside it
    /// that is.
    void for_each_near(Vec3 point, const auto& wanted, const auto& visit) const noexcept {
        point = scene_.world.axes.up_last(point);
        grid_.for_each_at(point, [&](ZoneId id) {
            if (const Zone& zone = (*this)[id]; wanted(zone)) {
                visit(id, zone.shape->distance_to(point));
            }
        });
    }
    void for_each_near(Vec3 point, const auto& visit) const noexcept {
        for_each_near(point, [](const Zone&) { return true; }, visit);
    }

    /// A zone is entered at its boundary, but left only a little beyond it, so that jitter is not heard.
    [[nodiscard]] bool is_inside(double distance, bool was_inside) const noexcept {
        return distance <= (was_inside ? grip_ : 0);
    }
    struct Home {
        ZoneId zone = world_zone;
        /// That of the highest zone there that has one.
        std::optional<ReverbId> reverb;
    };

    /// Of a sound that was in `before`.
    [[nodiscard]] Home home_at(Vec3 point, ZoneId before = world_zone) const noexcept;

    /// Counts the commits.
    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
    /// Whether any zone around `point` can have changed since that version.
    [[nodiscard]] bool may_have_changed(Vec3 point, std::uint32_t since) const noexcept;

private:
    /// All that the zone has a say in. Nothing, if it is nowhere.
    [[nodiscard]] std::optional<Bounds> reach_of(ZoneId id) const noexcept;
    void note_change(const std::optional<Bounds>& reach) noexcept;

    const Scene& scene_;
    double grip_;
    std::vector<std::shared_ptr<const Zone>> from_game_;
    ZoneGrid grid_;
    std::optional<Bounds> changing_;
    Bounds changed_;  ///< By the last commit.
    std::uint32_t version_ = 0;
};

}  // namespace roomtone
