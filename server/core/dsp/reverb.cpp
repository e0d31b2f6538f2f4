#include "core/dsp/reverb.h"

#include <functional>
#include <utility>

namespace roomtone {
namespace {

// Primes, so that echoes rarely coincide.
constexpr std::array<std::size_t, reverb_lines> line_delays{443,  1433, 827,  2351, 613,  1847, 1097, 2963,
                                                            3313, 1259, 2087, 709,  2647, 953,  1627, 521};
constexpr std::array<std::size_t, 4> diffuser_delays{67, 113, 181, 271};
constexpr float diffusion = 0.65F;

/// Rows of a Hadamard matrix are orthogonal, so the corners get uncorrelated tails.
constexpr std::array<std::size_t, 4> row_of_corner{3, 6, 9, 12};
constexpr std::array<float, reverb_lines> input_signs{1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1};
/// One over the root of the number of lines: it makes the matrix, and the input, keep their power.
constexpr float per_line = 0.25F;

constexpr int drop_blocks = 6;
constexpr float inaudible = 1e-8F;
/// Longer than the longest path from input to output.
constexpr int quiet_blocks_to_sleep = 20;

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
      layout_(layout) {}

void Reverb::process(const Channel& send, Bands<Seconds> decay, Gain level, Block& out) noexcept {
    const bool send_is_silent = peak_of(send) == 0;
    const bool no_ramp_needed = std::exchange(send_was_silent_, send_is_silent);
    if (empty_ && (send_is_silent || level.value == 0)) {
        input_gain_ = 0;
        return;
    }
    follow(decay);

    // The level is set on the way in, so that a tail rings on when the listener leaves its room.
    const float kept = damping_.power_kept();
    const float target = level.value * std::sqrt((1 - kept) / kept);
    const float from = no_ramp_needed ? target : input_gain_;
    input_gain_ = approach(from, target, 1e-5F);
    Channel input = send;
    apply_ramp(input, from, input_gain_);
    const float input_peak = peak_of(input);
    diffuse(input);

    const float peak = std::max(circulate(input, out), input_peak);
    quiet_blocks_ = peak < inaudible ? quiet_blocks_ + 1 : 0;
    const bool dropped = dropping_blocks_ == 1;
    dropping_blocks_ = std::max(dropping_blocks_ - 1, 0);
    if (dropped || quiet_blocks_ > quiet_blocks_to_sleep) {
        clear();
    }
}

void Reverb::drop_tail() noexcept {
    if (!empty_ && dropping_blocks_ == 0) {
        dropping_blocks_ = drop_blocks;
    }
}

void Reverb::clear() noexcept {
    std::ranges::for_each(lines_, &DelayLine::clear);
    std::ranges::for_each(diffusers_, &DelayLine::clear);
    input_gain_ = 0;
    quiet_blocks_ = 0;
    dropping_blocks_ = 0;
    empty_ = true;
}

void Reverb::follow(Bands<Seconds> decay) noexcept {
    if (std::exchange(empty_, false)) {
        decay_ = decay;
        damping_.set_decay(decay_);
        damping_.clear();
    } else if (decay != decay_) {
        constexpr Seconds close_enough{1e-3};
        decay_ = {approach(decay_.low, decay.low, close_enough),
                  approach(decay_.mid, decay.mid, close_enough),
                  approach(decay_.high, decay.high, close_enough)};
        damping_.set_decay(decay_);
    }
}

void Reverb::diffuse(Channel& input) noexcept {
    for (DelayLine& diffuser : diffusers_) {
        for (std::size_t start = 0; start < block_frames; start += diffuser.frames()) {
            Channel scratch;
            const auto stored = std::span(scratch).first(std::min(diffuser.frames(), block_frames - start));
            diffuser.read(stored);
            for (std::size_t i = 0; i < stored.size(); ++i) {
                const float delayed = stored[i];
                stored[i] = input[start + i] + diffusion * delayed;
                input[start + i] = delayed - diffusion * stored[i];
            }
            diffuser.write(stored);
        }
    }
}

float Reverb::circulate(const Channel& input, Block& out) noexcept {
    for (std::size_t line = 0; line < reverb_lines; ++line) {
        lines_[line].read(passing_[line]);
    }
    damping_.process(passing_);
    hadamard(passing_);

    // Four rows carry a quarter of the network's power between them, so they are doubled.
    const float step = dropping_blocks_ > 0 ? 2 * per_line / drop_blocks : 0;
    const float gain = dropping_blocks_ > 0 ? step * static_cast<float>(dropping_blocks_) : 2 * per_line;
    float peak = 0;
    for (std::size_t corner = 0; corner < row_of_corner.size(); ++corner) {
        Channel wet = passing_[row_of_corner[corner]];
        apply_ramp(wet, gain, gain - step);
        peak = std::max(peak, peak_of(wet));
        Channel& speaker = out.speakers[layout_.speaker_of_corner[corner]];
        std::ranges::transform(speaker, wet, speaker.begin(), std::plus{});
    }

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
