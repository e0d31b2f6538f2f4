#pragma once

#include <functional>
#include <span>

#include "core/dsp/block.h"

namespace roomtone {

/// Makes the next block. It is called on the audio thread.
using BlockSource = std::function<void(Block&)>;

/// Serves buffers of any size from whole blocks, so the size that a device or a file asks for does
/// not change a sample.
class BlockAdapter {
public:
    BlockAdapter(std::size_t speakers, BlockSource source)
        : source_(std::move(source)), speakers_(speakers) {}

    void fill(std::span<float> interleaved);

private:
    Block block_;
    BlockSource source_;
    std::size_t speakers_;
    std::size_t next_frame_ = block_frames;
};

}  // namespace roomtone
