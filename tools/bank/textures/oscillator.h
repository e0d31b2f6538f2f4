#pragma once

#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "core/base/random.h"
#include "core/base/units.h"

namespace roomtone::bank {

/// A wavetable built from harmonics. Their phases are random, which keeps its peaks low.
class Oscillator {
public:
    /// `amplitude(n)` is that of the nth harmonic, from 1. The caller keeps the last below Nyquist.
    template <typename Amplitude>
    Oscillator(int harmonics, Random& random, Amplitude amplitude) {
        constexpr double turn = 2 * std::numbers::pi;
        for (int harmonic = 1; harmonic <= harmonics; ++harmonic) {
            const double strength = amplitude(harmonic);
            std::complex<double> phasor = std::polar(strength, random.between(0, turn));
            const std::complex<double> step = std::polar(1.0, turn * harmonic / period);
            for (double& value : table_) {
                value += phasor.real();
                phasor *= step;
            }
        }
    }

    /// The next sample, at a frequency that may change with each one.
    double operator()(double hertz) noexcept {
        position_ += hertz * (double{period} / sample_rate);
        if (position_ >= period) {
            position_ -= period;
        }
        const auto index = static_cast<int>(position_);
        return table_[index] + (table_[index + 1] - table_[index]) * (position_ - index);
    }

private:
    static constexpr int period = 1024;

    std::array<double, period + 1> table_{};  ///< The last repeats the first, for interpolation.
    double position_ = 0;
};

}  // namespace roomtone::bank
