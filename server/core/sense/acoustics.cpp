#include "core/sense/acoustics.h"

#include <algorithm>

namespace roomtone {
namespace {

constexpr double speed_of_sound = 343;
/// The share of power that a metre of air takes, at 20 °C and 50% humidity.
constexpr Bands<double> air_loss{0.0001, 0.0011, 0.024};

/// Eyring's formula, with an opening as a surface that absorbs everything.
Seconds decay_in_band(const Surroundings& place, double absorption, double air) {
    const double reflected = std::clamp((1 - place.open) * (1 - absorption), 1e-6, 1.0);
    const double loss_per_metre = -std::log(reflected) / std::max(place.mean_free_path, 0.01) + air;
    return Seconds{std::clamp(std::log(1e6) / (speed_of_sound * loss_per_metre), 0.1, 20.0)};
}

}  // namespace

Acoustics acoustics_of(const Surroundings& place) noexcept {
    const Seconds mid = decay_in_band(place, place.absorption.mid, air_loss.mid);
    // A live room is wetter than a dead one, but the reverb never drowns the sound itself.
    const double liveness = 0.7 * (mid / (mid + Seconds{1.5}));
    return {.decay = {decay_in_band(place, place.absorption.low, air_loss.low), mid,
                      std::min(decay_in_band(place, place.absorption.high, air_loss.high), mid)},
            .level = gain_of_weight(place.indoor * place.indoor * liveness)};
}

}  // namespace roomtone
