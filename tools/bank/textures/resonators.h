#pragma once

#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// One way in which a body rings.
struct Mode {
    double hertz = 1000;
    double decay = 0.1;  ///< Seconds to fall by 60 dB.
    double gain = 1;
};

/// A body struck once. Modes too high for the sample rate are left out.
[[nodiscard]] Signal strike(std::span<const Mode> modes);

/// A body whose modes are `ratios` of its lowest, struck at a random place. Higher modes die sooner.
[[nodiscard]] Signal strike(const Mode& lowest, std::span<const double> ratios, Random& random);

/// A bubble of air in water, ringing at its Minnaert frequency. As it nears the surface it goes
/// sharp, by `rise` of its pitch.
[[nodiscard]] Signal bubble(double radius_mm, double rise);

/// A thin plate of metal, whose modes are many and unrelated.
inline constexpr std::array plate_ratios{1.0, 1.59, 2.14, 2.65, 3.5, 4.06, 5.13, 6.4, 7.9};

}  // namespace roomtone::bank
