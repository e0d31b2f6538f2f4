#pragma once

#include <memory>
#include <vector>

#include "core/base/result.h"
#include "core/dsp/head.h"

namespace roomtone {

/// A head as a laboratory recorded it, through its own speaker and microphones.
struct MeasuredHead {
    struct Response {
        std::vector<float> samples;
        /// In samples, on top of any silence that they begin with.
        double delay = 0;
    };

    double rate = sample_rate;
    /// In the order of a Head's.
    std::array<std::array<Response, 2>, Head::degrees.size()> responses;
};

/// Keeps what tells one direction from another: each ear's delay and its own colour. It takes out the
/// delay and the colour that all directions share, so that sound from all around reaches each ear with
/// the spectrum and the level that it has in stereo.
[[nodiscard]] Result<std::shared_ptr<const Head>> make_head(const MeasuredHead& measured);

}  // namespace roomtone
