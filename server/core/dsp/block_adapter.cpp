#include "core/dsp/block_adapter.h"

#include <numeric>

namespace roomtone {

BlockAdapter::BlockAdapter(std::size_t speakers, BlockSource source)
    : source_(std::move(source)), places_(speakers), channels_(speakers) {
    std::ranges::iota(places_, 0);
}

BlockAdapter::BlockAdapter(std::span<const std::size_t> places, std::size_t channels, BlockSource source)
    : source_(std::move(source)), places_(places.begin(), places.end()), channels_(channels) {}

void BlockAdapter::fill(std::span<float> interleaved) {
    std::ranges::fill(interleaved, 0.0F);
    while (!interleaved.empty()) {
        if (next_frame_ == block_frames) {
            source_(block_);
            next_frame_ = 0;
        }
        const std::size_t frames = std::min(interleaved.size() / channels_, block_frames - next_frame_);
        for (std::size_t speaker = 0; speaker < places_.size(); ++speaker) {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                interleaved[frame * channels_ + places_[speaker]] =
                    block_.speakers[speaker][next_frame_ + frame];
            }
        }
        next_frame_ += frames;
        interleaved = interleaved.subspan(frames * channels_);
    }
}

}  // namespace roomtone
