#include "core/dsp/reverb.h"

#include <functional>
#include <numbers>
#include <numeric>
#include <utility>

namespace roomtone {
namespace {

// Primes, so that echoes rarely coincide. The lines' order is such that the short ones, which are most of
// a short tail, agree as often as they disagree in any two corners.
constexpr std::array<std::size_t, reverb_lines> line_delays{2087, 3313, 827,  2647, 953, 443,  1847, 1259,
                                                            709,  1097, 1433, 1627, 521, 2963, 613,  2351};
constexpr std::array<std::size_t, 6> diffuser_delays{29, 67, 113, 181, 271, 353};
constexpr float diffusion = 0.6F;

/// Rows of a Hadamard matrix are orthogonal, so the panner's points get uncorrelated tails.
constexpr std::array<std::size_t, Panner::most_points> row_of_point{3, 6, 9, 12, 5, 10, 15, 7, 11, 13, 14, 1};
/// Without this one's minus, twelve of the lines would cancel where the first four are summed.
constexpr std::size_t inverted_point = 3;

/// The sine of the furthest that a pair of lines is turned.
constexpr double turn_depth = 0.4;
constexpr float inaudible = 1e-8F;
/// Longer than the longest path from input to output.
constexpr int quiet_blocks_to_sleep = 24;

float gain_at(const Panner::Point& point, const Quadrants& emphasis) {
    return std::sqrt(point.share *
                     std::inner_product(emphasis.begin(), emphasis.end(), point.corners.begin(), 0.0F));
}

template <typename T>
T approach(T value, T target, T close_enough) {
    const T gap = target - value;
    return gap < close_enough && -gap < close_enough ? target : value + gap / 8;
}

}  // namespace

Reverb::Reverb(const Layout& layout)
    : damping_(line_delays),
      lines_(line_delays.begin(), line_delays.end()),
      diffusers_(diffuser_delays.begin(), diffuser_delays.end()),
      panner_(layout) {}

void Reverb::process(const Channel& send, const Settings& settings, Block& out) noexcept {
    const bool send_is_silent = peak_of(send) == 0;
    const bool no_ramp_needed = std::exchange(send_was_silent_, send_is_silent);
    if (empty_ && (send_is_silent || settings.level.value == 0)) {
        input_gain_ = 0;
        return;
    }
    follow(settings);

    // The level is set on the way in, so that a tail rings on when the listener leaves its room.
    const float kept = damping_.power_kept();
    const float target = settings.level.value * std::sqrt((1 - kept) / kept);
    const float from = no_ramp_needed ? target : input_gain_;
    input_gain_ = approach(from, target, 1e-5F);
    Channel input = send;
    apply_ramp(input, from, input_gain_);
    const float input_peak = peak_of(input);
    diffuse(input, settings.variant);

    const float peak = std::max(circulate(input, settings, out), input_peak);
    quiet_blocks_ = peak < inaudible ? quiet_blocks_ + 1 : 0;
    if (quiet_blocks_ > quiet_blocks_to_sleep) {
        clear();
    }
}

void Reverb::clear() noexcept {
    if (!std::exchange(empty_, true)) {
        std::ranges::for_each(lines_, &DelayLine::clear);
        std::ranges::for_each(diffusers_, &DelayLine::clear);
    }
    input_gain_ = 0;
    quiet_blocks_ = 0;
}

void Reverb::follow(const Settings& settings) noexcept {
    const Bands<Seconds>& decay = settings.decay;
    if (std::exchange(empty_, false)) {
        decay_ = decay;
        damping_.set_decay(decay_);
        damping_.clear();
        std::ranges::transform(panner_.points(), point_gains_.begin(),
                               [&](const Panner::Point& point) { return gain_at(point, settings.emphasis); });
    } else if (decay != decay_) {
        constexpr Seconds close_enough{1e-3};
        decay_ = {approach(decay_.low, decay.low, close_enough),
                  approach(decay_.mid, decay.mid, close_enough),
                  approach(decay_.high, decay.high, close_enough)};
        damping_.set_decay(decay_);
    }
}

void Reverb::diffuse(Channel& input, std::uint32_t variant) noexcept {
    for (DelayLine& diffuser : diffusers_) {
        // An all-pass and its opposite have next to nothing in common.
        const float feedback = variant % 2 == 0 ? diffusion : -diffusion;
        variant /= 2;
        diffuser.pass(input, [feedback](float& stored, float& sample) {
            const float delayed = stored;
            const float entering = sample + feedback * delayed;
            stored = entering;
            sample = delayed - feedback * entering;
        });
    }
}

/// Each pair of lines is rotated, which needs no interpolation.
void Reverb::turn(Seconds time) noexcept {
    for (std::size_t pair = 0; pair < matrix_.turns.size(); ++pair) {
        const double hertz = 0.23 + 0.087 * static_cast<double>(pair);
        const double sine =
            turn_depth * std::sin(2 * std::numbers::pi * hertz * time.count() + static_cast<double>(pair));
        matrix_.turns[pair] = {matrix_.turns[pair].to, static_cast<float>(sine)};
    }
}

float Reverb::circulate(const Channel& input, const Settings& settings, Block& out) noexcept {
    const std::span points = panner_.points();
    std::array<FeedbackMatrix::Tap, Panner::most_points> taps;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float from = point_gains_[i];
        point_gains_[i] = approach(from, gain_at(points[i], settings.emphasis), 5e-4F);
        const float sign = i == inverted_point ? -1 : 1;
        taps[i] = {row_of_point[i], &out.speakers[points[i].speaker], {sign * from, sign * point_gains_[i]}};
    }
    turn(settings.time);

    for (std::size_t line = 0; line < reverb_lines; ++line) {
        lines_[line].read(passing_[line]);
    }
    damping_.process(passing_);
    const float peak = matrix_.process(passing_, input, std::span(taps).first(points.size()));
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        lines_[line].write(passing_[line]);
    }
    return peak;
}

}  // namespace roomtone
