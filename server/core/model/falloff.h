#pragma once

#include <cstdint>

#include "core/base/units.h"
#include "core/model/route.h"

namespace roomtone {

/// How a sound at a place fades with distance.
struct Falloff {
    enum class Law : std::uint8_t {
        /// Between the two distances, as Locator works it out.
        taper,
        /// By its sound level, as in Source.
        sound_level,
        /// Slowly beyond `full_within`, as a loop with a radius does in Alien Swarm.
        radius,
    };

    Law law = Law::taper;
    double full_within = 0;
    double silent_beyond = 0;
    double sound_level = normal_sound_level;

    /// How many times as far the sound reaches, with its sound level multiplied by `level`.
    [[nodiscard]] double stretch(double level) const noexcept;

    /// For any law but the taper. `inch` is one of Source's units, in those of `distance`.
    [[nodiscard]] Gain gain_at(double distance, double level, double inch) const noexcept;
    /// For the same laws: far and loud sounds are wetter.
    [[nodiscard]] Gain send_at(double distance, double inch) const noexcept;
};

}  // namespace roomtone
