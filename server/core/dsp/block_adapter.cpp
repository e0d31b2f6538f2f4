#include "core/dsp/block_adapter.h"

namespace roomtone {

void BlockAdapter::fill(std::span<float> interleaved) {
    while (!interleaved.empty()) {
        if (next_frame_ == block_frames) {
            source_(block_);
            next_frame_ = 0;
        }
        const std::size_t frames = std::min(interleaved.size() / speakers_, block_frames - next_frame_);
        for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                interleaved[frame * speakers_ + speaker] = block_.speakers[speaker][next_frame_ + frame];
            }
        }
        next_frame_ += frames;
        interleaved = interleaved.subspan(frames * speakers_);
    }
}

}  // namespace roomtone
