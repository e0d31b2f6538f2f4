#include "bank/textures/reverberation.h"

#include <algorithm>

#include "core/dsp/reverb.h"

namespace roomtone::bank {

Planes reverberation(std::span<const float> dry, std::size_t channels, Seconds decay) {
    Reverb reverb(*std::ranges::find(all_layouts, channels, &Layout::speakers));
    const Bands<Seconds> decays{decay, decay, decay * 0.55};
    const std::size_t blocks = (dry.size() + frames_in(1.3 * decay.count())) / block_frames + 1;
    Planes wet(channels, Signal(blocks * block_frames));
    for (std::size_t start = 0; start < wet.front().size(); start += block_frames) {
        Channel send{};
        const auto sent = dry.first(std::min(block_frames, dry.size()));
        std::ranges::copy(sent, send.begin());
        dry = dry.subspan(sent.size());
        Block out;
        reverb.process(send, {.decay = decays, .time = Seconds{static_cast<double>(start) / sample_rate}},
                       out);
        for (std::size_t channel = 0; channel < channels; ++channel) {
            std::ranges::copy(out.speakers[channel], &wet[channel][start]);
        }
    }
    return wet;
}

Signal with_reverberation(Signal sound, Seconds decay, Decibels level) {
    const Planes wet = reverberation(sound, 1, decay);
    add_at(sound, 0, wet.front(), to_gain(level).value);
    return sound;
}

}  // namespace roomtone::bank
