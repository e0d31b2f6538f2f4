#include "core/dsp/damping.h"

#include <numbers>
#include <tuple>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/damping.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/across-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

void damp_lines(ReverbLines& lines, const Damping::Gains& from, const Damping::Gains& to, float low_pole,
                Damping::State& state) {
    for (std::size_t line = 0; line < reverb_lines; line += lanes) {
        Vector low = load(state.low[line]);
        Vector last = load(state.last[line]);
        Vector before_last = load(state.before_last[line]);
        Vector done = all(0);
        const auto ramp_of = [&](Damping::PerLine Damping::Gains::* gain) HWY_ATTR {
            const Vector start = load((from.*gain)[line]);
            return [&done, start, change = load((to.*gain)[line]) - start]()
                       HWY_ATTR { return hn::MulAdd(change, done, start); };
        };
        const auto overall = ramp_of(&Damping::Gains::overall);
        const auto low_shelf = ramp_of(&Damping::Gains::low_shelf);
        const auto of_last = ramp_of(&Damping::Gains::last);
        const auto of_before_last = ramp_of(&Damping::Gains::before_last);

        filter_across(lines[line].data(), block_frames, [&](Vector sample) HWY_ATTR {
            done += all(1.0F / block_frames);
            sample *= overall();
            // A trapezoidal one-pole low-pass.
            const Vector gap = sample - low;
            sample = hn::MulAdd(hn::MulAdd(gap, all(low_pole), low), low_shelf() - all(1), sample);
            low = hn::MulAdd(gap, all(2 * low_pole), low);

            const Vector out = hn::MulAdd(last - sample, of_last(),
                                          hn::MulAdd(before_last - sample, of_before_last(), sample));
            before_last = last;
            last = out;
            return out;
        });
        store(low, state.low[line]);
        store(last, state.last[line]);
        store(before_last, state.before_last[line]);
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {
namespace {

constexpr float low_crossover = 250;
constexpr float mid_band = 1'200;  // The middle, by power, of the octaves from 500 Hz to 2 kHz.

float one_pole_gain(float cutoff) noexcept {
    const float tangent = std::tan(std::numbers::pi_v<float> * cutoff / sample_rate);
    return tangent / (1 + tangent);
}

const float low_pole = one_pole_gain(low_crossover);

float gain_per_pass(std::size_t delay, Seconds decay) {
    constexpr double log_of_60_db = -3 * std::numbers::ln10;
    return std::exp(
        static_cast<float>(log_of_60_db * static_cast<double>(delay) / sample_rate / decay.count()));
}

/// What a first-order shelf from `below` up to 1 does to the mid band.
float shelf_at_mid_band(float below) {
    // Whichever end of the band rings longest sets its decay, and so this is somewhat below its middle.
    constexpr float ratio = 950 / low_crossover;
    return std::sqrt((below * below + ratio * ratio) / (1 + ratio * ratio));
}

/// A low-pass that divides power by 1 + gentle x + steep x^2, where x is sin^2 of half the angle in each
/// frame.
struct Rolloff {
    /// Its loss grows with the square of the frequency, as that of air does, down to `gentlest` at 8 kHz. Any
    /// more would eat into the mid band, so the rest of `gain` grows with the fourth power.
    Rolloff(float gain, float gentlest) {
        constexpr float x = 0.25F;  // At 8 kHz.
        // At 7.5 kHz: on a steep slope, the lower end of a band sets its decay.
        constexpr float steep_x = 0.22F;
        const float loss = 1 / (gain * gain) - 1;
        gentle = std::min(loss, 1 / (gentlest * gentlest) - 1) / x;
        steep = std::max(loss - gentle * x, 0.0F) / (steep_x * steep_x);
    }

    [[nodiscard]] float at_mid_band() const {
        const float sine = std::sin(std::numbers::pi_v<float> * mid_band / sample_rate);
        const float x = sine * sine;
        return 1 / std::sqrt(1 + gentle * x + steep * x * x);
    }

    /// The shares of its last two outputs that the filter keeps.
    [[nodiscard]] std::pair<float, float> feedback() const {
        const float loss_at_top = std::sqrt(1 + gentle + steep);
        const float middle = (1 + loss_at_top) / 4;
        const float spread = std::sqrt(std::max(middle * middle - steep / 16, 0.0F));
        return {(loss_at_top - 1) / 2 / (middle + spread), (spread - middle) / (middle + spread)};
    }

    float gentle;
    float steep;
};

}  // namespace

HWY_EXPORT(damp_lines);

void Damping::set_decay(Bands<Seconds> decay) noexcept {
    power_kept_ = 0;
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        const float low = gain_per_pass(delays_[line], decay.low);
        const float mid = gain_per_pass(delays_[line], decay.mid);
        const float high = std::max(gain_per_pass(delays_[line], std::min(decay.high, decay.mid)), mid / 10);
        // Such gentle filters reach into the mid band. Make up for that, but stay well short of unity.
        const float gentlest = std::pow(mid, 0.7F);
        const float spill = shelf_at_mid_band(low / mid) * Rolloff(high / mid, gentlest).at_mid_band();
        const float overall = std::min(mid / spill, std::sqrt(mid));
        target_.overall[line] = overall;
        target_.low_shelf[line] = low / overall;
        std::tie(target_.last[line], target_.before_last[line]) =
            Rolloff(std::min(high / overall, 1.0F), gentlest).feedback();
        power_kept_ += mid * mid / reverb_lines;
    }
}

void Damping::clear() noexcept {
    gains_ = target_;
    state_ = {};
}

void Damping::process(ReverbLines& lines) noexcept {
    HWY_DYNAMIC_DISPATCH(damp_lines)(lines, gains_, target_, low_pole, state_);
    gains_ = target_;
}

}  // namespace roomtone
#endif
