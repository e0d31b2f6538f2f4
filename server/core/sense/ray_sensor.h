#pragma once

#include "core/model/scene.h"
#include "core/sense/outline.h"
#include "core/sense/ray_memory.h"

namespace roomtone {

/// From the game's rays to the listener's surroundings. Its work grows with the rays, so it runs on
/// the control thread, and the engine gets the result.
class RaySensor {
public:
    explicit RaySensor(const Scene& scene);

    /// For each snapshot, with or without rays. `position` is in metres, with the up coordinate last.
    void observe(std::span<const Ray> rays, Vec3 position, Seconds now);

    [[nodiscard]] const Surroundings& surroundings() const noexcept { return surroundings_; }
    [[nodiscard]] const Outline& outline() const noexcept { return outline_; }

private:
    Axes axes_;
    RayMemory memory_;
    Outline outline_;
    Surroundings surroundings_;
};

}  // namespace roomtone
