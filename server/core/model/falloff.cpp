#include "core/model/falloff.h"

#include <algorithm>

namespace roomtone {

double Falloff::stretch(double level) const noexcept {
    return level == 1
               ? 1
               : to_gain(Decibels{std::min(sound_level * level, limits::max_sound_level) - sound_level})
                     .value;
}

Gain Falloff::send_at(double distance, double inch) const noexcept {
    // Source's wet share, against that of an ordinary sound far away.
    const double share =
        std::lerp(0.2, 0.7, std::min(distance / inch / 1'440, 1.0)) * (sound_level < 80 ? 0.5 : 1);
    return {static_cast<float>(share / 0.35)};
}

Gain Falloff::gain_at(double distance, double level, double inch) const noexcept {
    if (law == Law::radius) {
        const double radius = full_within * stretch(level);
        return {static_cast<float>(1 / (1 + std::max(distance - radius, 0.0) / (2 * radius)))};
    }
    if (sound_level == 0) {
        return {1};
    }
    // 60 dB is full gain at 36 units, and the air takes a further 4 dB in every 1,200.
    const double units = std::max(distance / inch, 1e-3);
    const double gain =
        to_gain(Decibels{-4 * units / 1'200 + sound_level - 60}).value * stretch(level) * 36 / units;
    constexpr double faintest = 0.01;
    return {static_cast<float>(gain < faintest ? std::max(2 * gain - faintest, 0.0) : std::min(gain, 1.0))};
}

}  // namespace roomtone
