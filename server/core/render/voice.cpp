#include "core/render/voice.h"

#include <algorithm>

namespace roomtone {

void Voice::prefetch() const noexcept {
    constexpr std::size_t cache_line = 64 / sizeof(std::int16_t);
    // What the prefilter reads to either side, at the usual speeds.
    constexpr std::size_t reach = 16;
    const std::size_t end =
        std::min(playhead.frame() + playhead.frames_ahead() + reach + cache_line, samples.size());
    for (std::size_t frame = playhead.frame() - std::min(playhead.frame(), reach); frame < end;
         frame += cache_line) {
        __builtin_prefetch(&samples[frame]);
    }
}

void Voice::fetch(std::size_t first, std::span<float> frames) const noexcept {
    std::span<const std::int16_t> ahead = samples.subspan(std::min(first, samples.size()));
    while (!frames.empty() && !ahead.empty()) {
        const std::size_t count = std::min(frames.size(), ahead.size());
        widen(ahead.first(count), clip->scale, frames.data());
        frames = frames.subspan(count);
        ahead = samples.last(clip->loop_frames);
    }
    std::ranges::fill(frames, 0.0F);
}

void Voice::advance() noexcept {
    playhead.advance();
    if (playhead.frame() < samples.size()) {
        return;
    }
    if (clip->loop_frames == 0) {
        released = true;
    } else {
        const std::size_t loop_start = samples.size() - clip->loop_frames;
        playhead.jump_to(loop_start + (playhead.frame() - loop_start) % clip->loop_frames);
    }
}

}  // namespace roomtone
