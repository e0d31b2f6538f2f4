#pragma once

#include "core/dsp/limiter.h"
#include "io/device/rate_converter.h"
#include "io/device/routing.h"

namespace roomtone {

/// Makes a card's buffers from the engine's blocks: its speakers, its rate and its order of channels.
/// At 48 kHz and with room for the layout, no sample is changed or delayed.
class CardFeed {
public:
    CardFeed(const Routing& routing, int rate, BlockSource source);
    CardFeed(const CardFeed&) = delete;
    CardFeed& operator=(const CardFeed&) = delete;

    /// It never allocates, frees or locks.
    void fill(std::span<float> interleaved) { adapter_.fill(interleaved); }

private:
    [[nodiscard]] bool folds() const noexcept { return routing_.speakers < routing_.sources; }
    void fold_next(Block& out);
    void make_next(Block& out);

    Block unfolded_;
    Routing routing_;
    BlockSource source_;
    std::optional<RateConverter> converter_;
    /// Adding channels up raises peaks, and so can taking the treble away: by over 1 dB, even at 96 kHz.
    Limiter limiter_;
    BlockAdapter adapter_;
};

}  // namespace roomtone
