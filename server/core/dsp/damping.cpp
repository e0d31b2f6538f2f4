#include "core/dsp/damping.h"

#include <numbers>
#include <utility>

namespace roomtone {
namespace {

constexpr float low_crossover = 250;
constexpr float mid_band = 1'200;  // The middle, by power, of the octaves from 500 Hz to 2 kHz.

float one_pole_gain(float cutoff) {
    const float tangent = std::tan(std::numbers::pi_v<float> * cutoff / sample_rate);
    return tangent / (1 + tangent);
}

const float low_pole = one_pole_gain(low_crossover);

/// One step of a trapezoidal one-pole low-pass.
float lowpass(float input, float pole, float& state) {
    const float change = (input - state) * pole;
    const float output = state + change;
    state = output + change;
    return output;
}

float gain_per_pass(std::size_t delay, Seconds decay) {
    return static_cast<float>(std::pow(1e-3, static_cast<double>(delay) / sample_rate / decay.count()));
}

/// What a first-order shelf from `below` up to 1 does to the mid band.
float shelf_at_mid_band(float below) {
    constexpr float ratio = mid_band / low_crossover;
    return std::sqrt((below * below + ratio * ratio) / (1 + ratio * ratio));
}

/// The share of its last output that a one-pole low-pass keeps, if this is its gain at 8 kHz.
/// Its loss grows with the square of the frequency, as that of air does, and so spares the mid band.
float pole_for(float gain) {
    return 1 - 2 * gain / (gain + std::sqrt(4 - 3 * gain * gain));
}

float pole_at_mid_band(float pole) {
    constexpr float cosine = 0.98768834F;  // Of the mid band, as an angle in each frame.
    return (1 - pole) / std::sqrt(1 - 2 * pole * cosine + pole * pole);
}

}  // namespace

void Damping::set_decay(Bands<Seconds> decay) noexcept {
    power_kept_ = 0;
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        const float low = gain_per_pass(delays_[line], decay.low);
        const float mid = gain_per_pass(delays_[line], decay.mid);
        const float high = std::max(gain_per_pass(delays_[line], std::min(decay.high, decay.mid)), mid / 10);
        // Such gentle filters reach into the mid band. Make up for that, but stay well short of unity.
        const float spill = shelf_at_mid_band(low / mid) * pole_at_mid_band(pole_for(high / mid));
        const float overall = std::min(mid / spill, std::sqrt(mid));
        target_.overall[line] = overall;
        target_.low_shelf[line] = low / overall;
        target_.high_pole[line] = pole_for(std::min(high / overall, 1.0F));
        power_kept_ += mid * mid / reverb_lines;
    }
}

void Damping::clear() noexcept {
    gains_ = target_;
    low_state_ = {};
    high_state_ = {};
}

void Damping::process(ReverbLines& lines) noexcept {
    // Frame by frame, so that the compiler can run the sixteen filters side by side.
    std::array<PerLine, block_frames> frames;
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        for (std::size_t frame = 0; frame < block_frames; ++frame) {
            frames[frame][line] = lines[line][frame];
        }
    }
    const Gains from = std::exchange(gains_, target_);
    const Gains to = target_;
    PerLine low_state = low_state_;
    PerLine high_state = high_state_;
    float done = 0;
    for (PerLine& frame : frames) {
        done += 1.0F / block_frames;
#pragma GCC unroll 1
        for (std::size_t line = 0; line < reverb_lines; ++line) {
            const auto ramped = [&](const PerLine& a, const PerLine& b) {
                return a[line] + (b[line] - a[line]) * done;
            };
            float sample = frame[line] * ramped(from.overall, to.overall);
            sample += lowpass(sample, low_pole, low_state[line]) * (ramped(from.low_shelf, to.low_shelf) - 1);
            high_state[line] = sample + (high_state[line] - sample) * ramped(from.high_pole, to.high_pole);
            frame[line] = high_state[line];
        }
    }
    low_state_ = low_state;
    high_state_ = high_state;
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        for (std::size_t frame = 0; frame < block_frames; ++frame) {
            lines[line][frame] = frames[frame][line];
        }
    }
}

}  // namespace roomtone
