#pragma once

#include <vector>

#include "core/base/units.h"
#include "core/base/vec3.h"

namespace roomtone {

/// The world's memory: places where something has happened, and is wearing off.
class Disturbances {
public:
    struct Place {
        Vec3 center;
        double radius = 0;
        /// Until it has worn off.
        Seconds left{};
        Seconds fade{};

        /// 1 inside the radius, and 0 from a quarter further out.
        [[nodiscard]] double strength_at(Vec3 point) const noexcept;
    };

    Disturbances();

    /// Past the limit, it takes the place of the one that is missed least.
    void add(const Place& place) noexcept;
    void clear() noexcept { places_.clear(); }
    /// Once a block, while the world is running.
    void step() noexcept;

    [[nodiscard]] bool empty() const noexcept { return places_.empty(); }
    [[nodiscard]] double strength_at(Vec3 point) const noexcept;

private:
    std::vector<Place> places_;
};

}  // namespace roomtone
