#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/dsp/block.h"

namespace roomtone {

/// Makes the next block. It is called on the audio thread.
using BlockSource = std::function<void(Block&)>;

/// Serves buffers of any size from whole blocks, so the size that a device or a file asks for does
/// not change a sample.
class BlockAdapter {
public:
    BlockAdapter(std::size_t speakers, BlockSource source);
    /// Each speaker goes to its place in a frame of `channels`. The other places are silent.
    BlockAdapter(std::span<const std::size_t> places, std::size_t channels, BlockSource source);

    void fill(std::span<float> interleaved);

private:
    Block block_;
    BlockSource source_;
    std::vector<std::size_t> places_;
    std::size_t channels_;
    std::size_t next_frame_ = block_frames;
};

}  // namespace roomtone
