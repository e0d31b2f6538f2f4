#include "core/dsp/limiter.h"

#include <numbers>
#include <numeric>
#include <span>
#include <utility>

#include "core/dsp/convolution.h"

namespace roomtone {
namespace {

/// -1.85 dB. Looking at four points a sample can miss a peak by 0.7 dB, and the ceiling is -1.
constexpr float threshold = 0.808F;
/// The share of a cut that is left after one cell: a time constant of 150 ms.
constexpr double release = 0.9978;
/// A rounded attack, in fortieths. A straight one has corners that can be heard.
constexpr std::array<double, 8> attack_shape{2, 4, 6, 8, 8, 6, 4, 2};

}  // namespace

Limiter::Limiter(std::size_t speakers) noexcept : speakers_(speakers) {
    for (std::size_t phase = 0; phase < between_samples_.size(); ++phase) {
        float overshoot = 0;
        for (std::size_t tap = 0; tap < 2 * reach; ++tap) {
            // From the point between two samples, to the sample that is `tap` frames old.
            const double offset = reach - static_cast<double>(tap) - static_cast<double>(phase + 1) / 4;
            const double angle = std::numbers::pi * offset;
            const double window = std::cos(angle / (2 * reach));
            between_samples_[phase][tap] = static_cast<float>(std::sin(angle) / angle * window * window);
            overshoot += std::abs(between_samples_[phase][tap]);
        }
        greatest_overshoot_ = std::max(greatest_overshoot_, overshoot);
    }
}

void Limiter::process(Block& block) noexcept {
    float sample_peak = 0;
    for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
        Channel& channel = block.speakers[speaker];
        sample_peak = std::max(sample_peak, peak_of(channel));
        timelines_[speaker].push(channel);
        std::copy_n(timelines_[speaker].delayed(delay_frames), block_frames, channel.begin());
    }
    const float nearby_peak = std::max(sample_peak, std::exchange(last_sample_peak_, sample_peak));
    const bool may_overshoot = nearby_peak * greatest_overshoot_ > threshold;
    if (!may_overshoot && cut_ == 0) {
        return;
    }

    Channel peaks{};
    for (std::size_t speaker = 0; may_overshoot && speaker < speakers_; ++speaker) {
        raise_to_true_peaks(timelines_[speaker], peaks);
    }
    for (std::size_t start = 0; start < block_frames; start += cell_frames) {
        const double from = cut_;
        cut_ = next_cut(std::ranges::max(std::span(peaks).subspan(start, cell_frames)));
        for (std::size_t i = 0; i < cell_frames; ++i) {
            const auto gain =
                static_cast<float>(1 - from - (cut_ - from) * static_cast<double>(i + 1) / cell_frames);
            for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
                block.speakers[speaker][start + i] *= gain;
            }
        }
    }
}

void Limiter::raise_to_true_peaks(const Timeline<delay_frames>& timeline, Channel& peaks) const noexcept {
    for (std::size_t frame = 0; frame < block_frames; ++frame) {
        peaks[frame] = std::max(peaks[frame], std::abs(timeline.delayed(reach)[frame]));
    }
    for (const Taps& taps : between_samples_) {
        Channel between{};
        add_convolution(timeline.delayed(0), taps, between);
        for (std::size_t frame = 0; frame < block_frames; ++frame) {
            peaks[frame] = std::max(peaks[frame], std::abs(between[frame]));
        }
    }
}

double Limiter::next_cut(float peak) noexcept {
    needed_cuts_[next_cell_] = peak > threshold ? 1 - static_cast<double>(threshold) / peak : 0;
    next_cell_ = (next_cell_ + 1) % hold_cells;

    const double released = held_cuts_[0] > 1e-5 ? held_cuts_[0] * release : 0;
    std::ranges::rotate(held_cuts_, held_cuts_.end() - 1);
    held_cuts_[0] = std::max(std::ranges::max(needed_cuts_), released);
    // Every cut in this average was held when the leaving cell's peak was already known.
    return std::inner_product(held_cuts_.begin(), held_cuts_.end(), attack_shape.begin(), 0.0) / 40;
}

}  // namespace roomtone
