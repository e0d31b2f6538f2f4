#include "core/render/stream_player.h"

#include <algorithm>

namespace roomtone {
namespace {

/// After a stall begins, the stream is read for at most this many more blocks.
constexpr std::size_t stall_blocks = 32;
/// A ring holds this many times what a fade-out needs.
constexpr std::size_t reserves_per_ring = 8;
/// For the channels of stems that have gone, while they fade out.
constexpr std::size_t spare_lanes = 64;

}  // namespace

std::size_t StreamPlayer::ring_capacity(bool pitched) noexcept {
    const auto top_speed = static_cast<std::size_t>(pitched ? limits::max_pitch : 1);
    return reserves_per_ring * stall_blocks * block_frames * top_speed;
}

StreamPlayer::StreamPlayer(std::shared_ptr<StreamRing> ring)
    : ring_(std::move(ring)), fade_(ring_->filled() > 0 ? 1 : 0), stalled_(fade_ == 0) {}

void StreamPlayer::add_stem(StemId stem, const PreparedScene::Tap& tap) {
    const std::size_t channels = tap.ring_channels.size();
    if (const std::size_t needed = lanes_.size() + channels + spare_lanes; needed > lanes_.capacity()) {
        lanes_.reserve(std::max(needed, 2 * lanes_.capacity()));
    }
    for (std::size_t i = 0; i < channels; ++i) {
        lanes_.push_back(
            {stem, i, tap.ring_channels[i], bearing_of_channel(i, channels), spread_of_channel(i, channels)});
    }
}

void StreamPlayer::take_over(const StreamPlayer& earlier, const Continuity& continuity) noexcept {
    playhead_ = earlier.playhead_;
    fade_ = earlier.fade_;
    stalled_ = earlier.stalled_;
    holding_ = earlier.holding_;
    const auto own_end = lanes_.end();
    for (const Lane& old : earlier.lanes_) {
        if (old.strip.silent()) {
            continue;
        }
        // Its own lanes are in order of stem.
        const auto wanted = std::pair(continuity.stems.of(old.stem), old.place_in_stem);
        const auto key = [](const Lane& lane) { return std::pair(lane.stem, lane.place_in_stem); };
        if (const auto lane = std::ranges::lower_bound(lanes_.begin(), own_end, wanted, {}, key);
            lane != own_end && key(*lane) == wanted && lane->ring_channel == old.ring_channel) {
            lane->strip = old.strip;
            lane->target = old.target;
        } else if (lanes_.size() < lanes_.capacity()) {
            lanes_.emplace_back(old).stem.reset();
        }
    }
}

void StreamPlayer::dismiss() noexcept {
    for (Lane& lane : lanes_) {
        lane.stem.reset();
    }
}

bool StreamPlayer::should_stall() const noexcept {
    // Coming back takes more in hand than going on does, or a slow disk would stutter.
    return ring_->filled() < ring_->capacity() / reserves_per_ring * (stalled_ ? 4 : 1);
}

void StreamPlayer::render(std::span<const StemMix> stems, StripMixer& mixer) noexcept {
    // Half of a stall is this fade, and the rest lets the strips' own ramps reach zero.
    constexpr float fade_per_block = 2.0F / stall_blocks;
    fade_ = std::clamp(fade_ + (stalled_ ? -fade_per_block : fade_per_block), 0.0F, 1.0F);

    // A stem with a pitch of its own has a stream of its own.
    if (const auto stem = lanes_.front().stem) {
        playhead_.change_speed(stems[index_of(*stem)].sound.pitch, !holding_);
    }

    holding_ = true;
    for (Lane& lane : lanes_) {
        const StemMix* const stem = lane.stem ? &stems[index_of(*lane.stem)] : nullptr;
        lane.target.gain = stem ? audible_or_zero(stem->sound.gain * fade()) : Gain{0};
        if (lane.target.gain.value == 0 && lane.strip.silent()) {
            continue;
        }
        if (stem) {
            lane.target = {.gain = lane.target.gain,
                           .send = stem->sound.send,
                           .lowpass = stem->sound.lowpass,
                           .wall_lpf = stem->sound.wall_lpf,
                           .bearing = stem->placement.apply(lane.bearing),
                           .spread = lane.spread,
                           .emphasis = stem->placement.emphasis};
        }
        holding_ = false;
        const auto fetch = [&](std::size_t first, std::span<float> frames) {
            ring_->peek(lane.ring_channel, first, frames);
        };
        playhead_.read(fetch, mixer.scratch(), mixer.add(lane.strip, lane.target));
    }
    if (!holding_) {
        playhead_.advance();
        const std::size_t kept = std::min(playhead_.frame(), Playhead::max_reach);
        ring_->consume(playhead_.frame() - kept);
        playhead_.jump_to(kept);
    }
}

void StreamPlayer::clear() noexcept {
    for (Lane& lane : lanes_) {
        lane.strip = {};
    }
    holding_ = true;
}

}  // namespace roomtone
