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
constexpr std::array<float, reverb_lines> input_signs{1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1};
/// One over the root of the number of lines: it makes the matrix, and the input, keep their power.
constexpr float per_line = 0.25F;

/// The sine of the furthest that a pair of lines is turned.
constexpr double turn_depth = 0.4;
constexpr float inaudible = 1e-8F;
/// Longer than the longest path from input to output.
constexpr int quiet_blocks_to_sleep = 24;

void hadamard(ReverbLines& lines) {
    for (std::size_t stride = 1; stride < reverb_lines; stride *= 2) {
        for (std::size_t line = 0; line < reverb_lines; ++line) {
            if ((line & stride) != 0) {
                continue;
            }
            Channel& a = lines[line];
            Channel& b = lines[line + stride];
            for (std::size_t frame = 0; frame < block_frames; ++frame) {
                const float difference = a[frame] - b[frame];
                a[frame] += b[frame];
                b[frame] = difference;
            }
        }
    }
}

/// One row carries a sixteenth of the network's power, which is just what `per_line` takes from it.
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
        for (std::size_t start = 0; start < block_frames; start += diffuser.frames()) {
            Channel scratch;
            const auto stored = std::span(scratch).first(std::min(diffuser.frames(), block_frames - start));
            diffuser.read(stored);
            for (std::size_t i = 0; i < stored.size(); ++i) {
                const float delayed = stored[i];
                stored[i] = input[start + i] + feedback * delayed;
                input[start + i] = delayed - feedback * stored[i];
            }
            diffuser.write(stored);
        }
    }
}

/// Each pair of lines is rotated, which loses no power and needs no interpolation.
void Reverb::turn(Seconds time) noexcept {
    for (std::size_t pair = 0; pair < turns_.size(); ++pair) {
        const double hertz = 0.23 + 0.087 * static_cast<double>(pair);
        const auto sine = static_cast<float>(
            turn_depth * std::sin(2 * std::numbers::pi * hertz * time.count() + static_cast<double>(pair)));
        const float from_sine = std::exchange(turns_[pair], sine);
        const float from_cosine = std::sqrt(1 - from_sine * from_sine);
        const float sine_step = (sine - from_sine) / block_frames;
        const float cosine_step = (std::sqrt(1 - sine * sine) - from_cosine) / block_frames;
        Channel& a = passing_[pair];
        Channel& b = passing_[reverb_lines - 1 - pair];
        for (int frame = 0; frame < int{block_frames}; ++frame) {
            const float s = from_sine + sine_step * static_cast<float>(frame);
            const float c = from_cosine + cosine_step * static_cast<float>(frame);
            const float turned = c * a[frame] - s * b[frame];
            b[frame] = s * a[frame] + c * b[frame];
            a[frame] = turned;
        }
    }
}

float Reverb::circulate(const Channel& input, const Settings& settings, Block& out) noexcept {
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        lines_[line].read(passing_[line]);
    }
    damping_.process(passing_);
    hadamard(passing_);

    float peak = 0;
    for (std::size_t i = 0; i < panner_.points().size(); ++i) {
        const Panner::Point& point = panner_.points()[i];
        Channel wet = passing_[row_of_point[i]];
        peak = std::max(peak, peak_of(wet));
        const float from = point_gains_[i];
        point_gains_[i] = approach(from, gain_at(point, settings.emphasis), 5e-4F);
        const float sign = i == inverted_point ? -1 : 1;
        apply_ramp(wet, sign * from, sign * point_gains_[i]);
        Channel& speaker = out.speakers[point.speaker];
        std::ranges::transform(speaker, wet, speaker.begin(), std::plus{});
    }

    turn(settings.time);
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        Channel& fed_back = passing_[line];
        for (std::size_t frame = 0; frame < block_frames; ++frame) {
            fed_back[frame] = (fed_back[frame] + input[frame] * input_signs[line]) * per_line;
        }
        lines_[line].write(fed_back);
    }
    return peak;
}

}  // namespace roomtone
