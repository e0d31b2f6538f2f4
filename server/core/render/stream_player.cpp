#include "core/render/stream_player.h"

#include <algorithm>

namespace roomtone {

void StreamPlayer::add_stem(StemId stem, const PreparedScene::Tap& tap) {
    for (std::size_t i = 0; i < tap.ring_channels.size(); ++i) {
        lanes_.push_back({stem, tap.ring_channels[i], bearing_of_channel(i, tap.ring_channels.size()), {}});
    }
}

void StreamPlayer::render(std::span<const StemMix> stems, StripMixer& mixer) noexcept {
    // Half of a stall is this fade, and the rest lets the strips' own ramps reach zero.
    constexpr float fade_per_block = 2.0F / stall_blocks;
    fade_ = std::clamp(fade_ + (stalled_ ? -fade_per_block : fade_per_block), 0.0F, 1.0F);

    // A stem with a pitch of its own has a stream of its own.
    const float pitch = stems[index_of(lanes_.front().stem)].sound.pitch;
    playhead_.change_speed(pitch, !holding_);

    holding_ = true;
    for (Lane& lane : lanes_) {
        const auto& [sound, placement] = stems[index_of(lane.stem)];
        const Gain gain = audible_or_zero(sound.gain * fade());
        if (gain.value == 0 && lane.strip.silent()) {
            continue;
        }
        holding_ = false;
        Playhead::Window& window = mixer.window();
        ring_->peek(lane.ring_channel, std::span(window).first(playhead_.window_frames()));
        playhead_.read(window, mixer.add(lane.strip, {.gain = gain,
                                                      .send = sound.send,
                                                      .lowpass = sound.lowpass,
                                                      .wall_lpf = sound.wall_lpf,
                                                      .bearing = placement.apply(lane.bearing),
                                                      .emphasis = placement.emphasis}));
    }
    if (!holding_) {
        playhead_.advance();
        ring_->consume(playhead_.frame());
        playhead_.jump_to(0);
    }
}

void StreamPlayer::clear() noexcept {
    for (Lane& lane : lanes_) {
        lane.strip = {};
    }
    holding_ = true;
}

}  // namespace roomtone
