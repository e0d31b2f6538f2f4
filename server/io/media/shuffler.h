#pragma once

#include "core/base/range.h"
#include "io/media/loop_reader.h"

namespace roomtone {

/// Reads a loop in segments from random points, each fading into the next at equal power.
class Shuffler {
public:
    /// `seconds` is how long a segment lasts.
    Shuffler(Range seconds, Random random) noexcept : seconds_(seconds), random_(random) {}

    Result<> read(LoopReader& reader, std::span<float> interleaved);

private:
    Result<> begin_segment(LoopReader& reader);

    Range seconds_;
    Random random_;
    /// How the last segment would have gone on.
    std::vector<float> fading_;
    std::size_t frames_done_ = 0;
    std::size_t frames_left_ = 0;
};

}  // namespace roomtone
