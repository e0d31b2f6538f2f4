#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bank/textures/filter.h"

namespace roomtone::bank {

/// A high-pass and any number of bells, for one channel.
class Equaliser {
public:
    /// Each bell is its centre in hertz, and its gain there in decibels.
    Equaliser(std::optional<double> highpass, std::span<const std::pair<double, double>> bells) {
        if (highpass) {
            highpass_ = Filter::highpass(*highpass);
        }
        for (const auto& [hertz, decibels] : bells) {
            const double gain = std::pow(10, decibels / 20);
            // With this Q, a cut undoes a boost of the same size.
            bells_.emplace_back(Filter::bandpass(hertz, std::sqrt(gain)), gain - 1);
        }
    }

    void process(std::span<float> samples) noexcept {
        for (float& sample : samples) {
            double value = highpass_ ? (*highpass_)(sample) : sample;
            for (auto& [band, amount] : bells_) {
                value += amount * band(value);
            }
            sample = static_cast<float>(value);
        }
    }

private:
    std::optional<Filter> highpass_;
    std::vector<std::pair<Filter, double>> bells_;
};

}  // namespace roomtone::bank
