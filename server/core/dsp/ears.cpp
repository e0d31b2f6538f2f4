#include "core/dsp/ears.h"

#include "core/dsp/convolution.h"

namespace roomtone {

void Ears::hear(Block& block) noexcept {
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        Timeline& timeline = timelines_[speaker];
        std::copy(timeline.end() - Head::taps, timeline.end(), timeline.begin());
        std::ranges::copy(block.speakers[speaker], timeline.begin() + Head::taps);
    }
    block = {};
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        for (std::size_t ear = 0; ear < 2; ++ear) {
            add_convolution(&timelines_[speaker][Head::taps], head_.responses[speaker][ear],
                            block.speakers[ear]);
        }
    }
}

}  // namespace roomtone
