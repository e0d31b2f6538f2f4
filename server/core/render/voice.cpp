#include "core/render/voice.h"

#include <algorithm>

namespace roomtone {

void Voice::prefetch() const noexcept {
    constexpr std::size_t cache_line = 64 / sizeof(std::int16_t);
    const std::size_t end =
        std::min(playhead.frame() + playhead.window_frames() + cache_line, samples.size());
    for (std::size_t frame = playhead.frame(); frame < end; frame += cache_line) {
        __builtin_prefetch(&samples[frame]);
    }
}

void Voice::fetch(Playhead::Window& window) const noexcept {
    std::span<float> wanted = std::span(window).first(playhead.window_frames());
    std::span<const std::int16_t> ahead = samples.subspan(std::min(playhead.frame(), samples.size()));
    while (!wanted.empty() && !ahead.empty()) {
        const std::size_t frames = std::min(wanted.size(), ahead.size());
        widen(ahead.first(frames), clip->scale, wanted.data());
        wanted = wanted.subspan(frames);
        ahead = samples.last(clip->loop_frames);
    }
    std::ranges::fill(wanted, 0.0F);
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
