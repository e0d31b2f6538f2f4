#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/base/result.h"

struct soxr;

namespace roomtone {

/// Changes the sample rate of an endless signal. Equal rates pass every sample unchanged.
class Resampler {
public:
    /// Fills all of its argument with the next interleaved frames.
    using Source = std::function<Result<>(std::span<float>)>;

    /// Only the ratio of the rates matters.
    Resampler(std::size_t channels, double from_rate, double to_rate);

    /// Fills all of `interleaved`, drawing on `source` as it needs.
    Result<> pull(const Source& source, std::span<float> interleaved);

private:
    std::unique_ptr<soxr, void (*)(soxr*)> soxr_;
    std::size_t channels_;
    std::vector<float> drawn_;
    std::size_t used_;  ///< Samples of `drawn_`.
};

}  // namespace roomtone
