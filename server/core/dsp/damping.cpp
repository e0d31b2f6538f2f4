#include "core/dsp/damping.h"

#include <numbers>
#include <utility>

namespace roomtone {
namespace {

constexpr float low_crossover = 250;
constexpr float mid_band = 1'000;
constexpr float high_crossover = 4'000;

float one_pole_gain(float cutoff) {
    const float tangent = std::tan(std::numbers::pi_v<float> * cutoff / sample_rate);
    return tangent / (1 + tangent);
}

const float low_pole = one_pole_gain(low_crossover);
const float high_pole = one_pole_gain(high_crossover);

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

/// What a first-order shelf from `below` to `above` does to the mid band.
float shelf_at_mid_band(float below, float above, float crossover) {
    const float ratio = mid_band / crossover;
    return std::sqrt((below * below + above * above * ratio * ratio) / (1 + ratio * ratio));
}

}  // namespace

void Damping::set_decay(Bands<Seconds> decay) noexcept {
    power_kept_ = 0;
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        const float low = gain_per_pass(delays_[line], decay.low);
        const float mid = gain_per_pass(delays_[line], decay.mid);
        const float high = gain_per_pass(delays_[line], std::min(decay.high, decay.mid));
        // Such gentle shelves reach into the mid band. Make up for that, but stay well short of unity.
        const float spill =
            shelf_at_mid_band(low / mid, 1, low_crossover) * shelf_at_mid_band(1, high / mid, high_crossover);
        const float overall = std::min(mid / spill, std::sqrt(mid));
        target_.overall[line] = overall;
        target_.low_shelf[line] = low / overall;
        target_.high_shelf[line] = std::min(high / overall, 1.0F);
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
            const float lows = lowpass(sample, high_pole, high_state[line]);
            frame[line] = lows + (sample - lows) * ramped(from.high_shelf, to.high_shelf);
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
