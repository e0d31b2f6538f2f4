#pragma once

#include <memory>

#include "core/dsp/block_adapter.h"

struct soxr;

namespace roomtone {

/// Turns the engine's blocks into blocks at a card's rate. It is flat to 80% of the lower Nyquist
/// frequency, since a steeper filter would hold more sound back. Once built it does not allocate.
class RateConverter {
public:
    RateConverter(std::size_t speakers, int rate);

    /// Fills `out`, drawing on `source` as it needs.
    void pull(const BlockSource& source, Block& out);

private:
    /// Gives it `frames` of `drawn_`, and fills `out` from `start` on. Returns how far that is now full.
    std::size_t convert(std::size_t frames, Block& out, std::size_t start);

    Block drawn_;
    std::unique_ptr<soxr, void (*)(soxr*)> soxr_;
};

}  // namespace roomtone
