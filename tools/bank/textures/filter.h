#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/base/units.h"

namespace roomtone::bank {

/// How often a moving filter is retuned: too often to hear the steps, and seldom enough to be cheap.
inline constexpr std::size_t frames_per_tuning = 48;

/// A two-pole state-variable filter, which stays stable while it is retuned.
class Filter {
public:
    [[nodiscard]] static Filter lowpass(double hertz) noexcept { return {Pass::low, hertz, flat_q}; }
    [[nodiscard]] static Filter highpass(double hertz) noexcept { return {Pass::high, hertz, flat_q}; }
    /// Has unit gain at its centre.
    [[nodiscard]] static Filter bandpass(double hertz, double q) noexcept { return {Pass::band, hertz, q}; }
    /// A low-pass that peaks at `hertz`, with a gain of `q` there.
    [[nodiscard]] static Filter resonance(double hertz, double q) noexcept { return {Pass::low, hertz, q}; }

    void tune(double hertz) noexcept {
        slope_ = std::tan(std::numbers::pi * hertz / sample_rate);
        scale_ = 1 / (1 + slope_ * (slope_ + damping_));
    }

    void tune(double hertz, double q) noexcept {
        damping_ = 1 / q;
        tune(hertz);
    }

    double operator()(double input) noexcept {
        // Keeps the state out of the slow subnormal range during silence.
        constexpr double bias = 1e-20;
        const double band = scale_ * (band_state_ + slope_ * (input + bias - low_state_));
        const double low = low_state_ + slope_ * band;
        band_state_ = 2 * band - band_state_;
        low_state_ = 2 * low - low_state_;
        if (pass_ == Pass::low) {
            return low;
        }
        return pass_ == Pass::band ? damping_ * band : input - damping_ * band - low;
    }

private:
    enum class Pass : std::uint8_t { low, band, high };
    static constexpr double flat_q = std::numbers::sqrt2 / 2;

    Filter(Pass pass, double hertz, double q) noexcept : pass_(pass), damping_(1 / q) { tune(hertz); }

    Pass pass_;
    double damping_;
    double slope_ = 0;
    double scale_ = 0;
    double band_state_ = 0;
    double low_state_ = 0;
};

}  // namespace roomtone::bank
