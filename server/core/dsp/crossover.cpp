#include "core/dsp/crossover.h"

#include <numbers>

namespace roomtone {

CrossoverFilter::CrossoverFilter(Keeps keeps, Hertz frequency) noexcept {
    const double warped = std::tan(std::numbers::pi * frequency.value / sample_rate);
    const double square = warped * warped;
    const double damping = std::numbers::sqrt2 * warped;
    const double scale = 1 / (1 + damping + square);
    outer_ = keeps == Keeps::lows ? square * scale : scale;
    middle_ = keeps == Keeps::lows ? 2 * outer_ : -2 * outer_;
    feedback_ = {2 * (square - 1) * scale, (1 - damping + square) * scale};
}

void CrossoverFilter::process(Channel& channel) noexcept {
    for (float& sample : channel) {
        double value = sample;
        for (auto& [first, second] : states_) {
            const double in = value;
            value = outer_ * in + first;
            first = middle_ * in - feedback_[0] * value + second;
            second = outer_ * in - feedback_[1] * value;
        }
        sample = static_cast<float>(value);
    }
}

}  // namespace roomtone
