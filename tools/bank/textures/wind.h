#pragma once

#include "bank/textures/loop.h"

namespace roomtone::bank {

/// One wind, and the sounds that it draws from what it meets. They all rise and fall together.
class Wind {
public:
    /// `gustiness` is from 0, a steady draught, to 1, lulls that are nearly still.
    Wind(const Loop& silence, double gustiness, Random& random);

    /// Eddies that beat on the ear.
    [[nodiscard]] Loop buffeting() const;
    /// Turbulence around many obstacles, centred on `hertz` at the mean speed.
    [[nodiscard]] Loop rush(double hertz) const;
    /// Aeolian tones. A wire or an edge sheds vortices at a rate that follows the wind's speed.
    [[nodiscard]] Loop singing(std::initializer_list<double> notes) const;
    /// Leaves, blades or grains that collide `rate` times a second, and ring near `hertz`.
    [[nodiscard]] Loop rustle(double rate, double hertz) const;

private:
    Loop silence_;
    Signal speed_;  ///< About 1 on average.
    Random* random_;
};

}  // namespace roomtone::bank
