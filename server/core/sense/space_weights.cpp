#include "core/sense/space_weights.h"

#include <algorithm>
#include <cmath>

#include "core/base/ramp.h"

namespace roomtone {

void weigh_spaces(std::span<const Space> spaces, double width, double height, double ambiguity,
                  std::span<double> weights) noexcept {
    const auto ranges_from = [&](const Space& space) {
        return std::max(std::hypot(width - space.width, height - space.height) / space.range, 1e-6);
    };
    double nearest = HUGE_VAL;
    for (const Space& space : spaces) {
        nearest = std::min(nearest, ranges_from(space));
    }

    // By inverse distance, so a place a quarter of the way from one to another is three quarters the first.
    double total = 0;
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        const double ranges = ranges_from(spaces[i]);
        weights[i] = (1 - smooth_step(ranges, 1, 1 + ambiguity)) * std::pow(nearest / ranges, 1 / ambiguity);
        total += weights[i];
    }
    const double covered = 1 - smooth_step(nearest, 1, 1 + ambiguity);
    for (double& weight : weights) {
        weight = total > 0 ? weight / total * covered : 0;
    }
}

}  // namespace roomtone
