#include "io/media/resampler.h"

#include <mutex>

#include <soxr.h>

namespace roomtone {
namespace {

constexpr std::size_t frames_per_draw = 2'048;

soxr_t create(std::size_t channels, double from_rate, double to_rate) {
    // The first use sets up FFT tables that all resamplers share.
    static std::mutex creating;
    const std::scoped_lock lock(creating);
    return soxr_create(from_rate, to_rate, static_cast<unsigned>(channels), nullptr, nullptr, nullptr,
                       nullptr);
}

}  // namespace

Resampler::Resampler(std::size_t channels, double from_rate, double to_rate)
    : soxr_(from_rate == to_rate ? nullptr : create(channels, from_rate, to_rate), soxr_delete),
      channels_(channels),
      drawn_(from_rate == to_rate ? 0 : frames_per_draw * channels),
      used_(drawn_.size()) {}

Result<> Resampler::pull(const Source& source, std::span<float> interleaved) {
    if (drawn_.empty()) {
        return source(interleaved);
    }
    while (!interleaved.empty()) {
        if (used_ == drawn_.size()) {
            if (auto drawn = source(drawn_); !drawn) {
                return drawn;
            }
            used_ = 0;
        }
        std::size_t taken = 0;
        std::size_t made = 0;
        if (const soxr_error_t error =
                soxr_process(soxr_.get(), &drawn_[used_], (drawn_.size() - used_) / channels_, &taken,
                             interleaved.data(), interleaved.size() / channels_, &made)) {
            return failure("its sample rate cannot be converted ({})", error);
        }
        used_ += taken * channels_;
        interleaved = interleaved.subspan(made * channels_);
    }
    return {};
}

}  // namespace roomtone
