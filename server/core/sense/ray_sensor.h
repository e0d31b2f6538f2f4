#pragma once

#include <vector>

#include "core/model/ray_bins.h"

namespace roomtone {

/// The place around the listener, as far as rays can tell. Lengths are in metres.
struct Surroundings {
    /// The share of the sky that is hidden, most of all overhead. The ground is not a roof.
    double indoor = 0;
    /// The share of all directions in which sound escapes.
    double open = 1;
    /// The side of a cube of the same volume.
    double size = 0;
    /// How far sound goes between reflections.
    double mean_free_path = 0;
    /// Of the surfaces, by area.
    Bands<double> absorption;
    /// Each material's share of what was hit, by solid angle.
    std::vector<double> materials;
};

/// Remembers the rays that a game has cast. New rays push out old ones, the more so the longer ago
/// and the further away those were cast. With no new rays, the picture holds.
class RaySensor {
public:
    explicit RaySensor(std::size_t materials);

    /// Notes the time that has passed, and the distance in metres that the listener has moved.
    void age(Seconds time, double distance) noexcept;
    void add(const RayBins& rays) noexcept;
    void forget() noexcept;

    /// Null until there is a ray.
    [[nodiscard]] const Surroundings* surroundings() noexcept;

private:
    void survey() noexcept;

    RayBins history_;
    Surroundings surroundings_;
    double staleness_ = 0;  ///< Since the last rays, in factors of e.
    bool empty_ = true;
    bool surveyed_ = false;
};

}  // namespace roomtone
