#pragma once

#include "core/dsp/head.h"
#include "core/dsp/timeline.h"

namespace roomtone {

/// Turns a head's ring of speakers into what its two ears hear. However many sounds there are, it is one
/// convolution for each speaker and ear, and adds no delay of its own.
class Ears {
public:
    explicit Ears(const Head& head) noexcept : head_(head) {}

    /// Leaves the left ear in the first channel, the right in the second, and the rest silent.
    void hear(Block& block) noexcept;

private:
    alignas(64) std::array<Timeline<Head::taps>, Head::degrees.size()> timelines_{};
    Head head_;
};

}  // namespace roomtone
