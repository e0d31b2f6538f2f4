#include "core/dsp/ears.h"

#include "core/dsp/convolution.h"

namespace roomtone {

void Ears::hear(Block& block) noexcept {
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        timelines_[speaker].push(block.speakers[speaker]);
    }
    block = {};
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        for (std::size_t ear = 0; ear < 2; ++ear) {
            add_convolution(timelines_[speaker].delayed(0), head_.responses[speaker][ear],
                            block.speakers[ear]);
        }
    }
}

}  // namespace roomtone
