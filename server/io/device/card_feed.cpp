#include "io/device/card_feed.h"

#include "core/dsp/denormals.h"

namespace roomtone {

CardFeed::CardFeed(const Routing& routing, int rate, BlockSource source)
    : routing_(routing),
      source_(std::move(source)),
      limiter_(routing.speakers),
      adapter_(std::span(routing.places).first(routing.speakers), routing.channels,
               [this](Block& out) { make_next(out); }) {
    if (rate != sample_rate) {
        converter_.emplace(routing.speakers, rate);
    }
}

void CardFeed::fold_next(Block& out) {
    if (!folds()) {
        source_(out);
        return;
    }
    source_(unfolded_);
    out = {};
    for (std::size_t speaker = 0; speaker < routing_.speakers; ++speaker) {
        for (std::size_t source = 0; source < routing_.sources; ++source) {
            const float gain = routing_.fold[speaker][source];
            for (std::size_t frame = 0; frame < block_frames; ++frame) {
                out.speakers[speaker][frame] += gain * unfolded_.speakers[source][frame];
            }
        }
    }
}

void CardFeed::make_next(Block& out) {
    const FlushDenormals flush;
    if (converter_) {
        converter_->pull([this](Block& block) { fold_next(block); }, out);
    } else {
        fold_next(out);
    }
    if (converter_ || folds()) {
        limiter_.process(out);
    }
}

}  // namespace roomtone
