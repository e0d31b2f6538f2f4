#include "core/resolve/calls.h"

#include <algorithm>

namespace roomtone {

Calls::Calls(const PreparedScene& prepared, CallerId id, std::uint64_t seed)
    : prepared_(prepared),
      caller_(prepared.scene.caller(id)),
      id_(id),
      random_(seed, caller_.sound.path),
      picker_(std::span(prepared.scene.clips).subspan(caller_.first_clip, caller_.clip_count)),
      plays_in_pause_(caller_.clip_count > 0) {
    ends_.reserve(budget());
    double weights = 0;
    for (std::size_t i = caller_.first_clip; i < caller_.first_clip + caller_.clip_count; ++i) {
        const double weight = prepared.scene.clips[i].weight;
        weights += weight;
        plays_in_pause_ = plays_in_pause_ && prepared.scene.clips[i].route->plays_in_pause();
        mean_length_ += (length_of({.clip = prepared.pool_clips[i]}) - mean_length_) * (weight / weights);
    }
}

void Calls::take_over(const Calls& earlier, const Continuity& continuity) noexcept {
    random_ = earlier.random_;
    now_ = earlier.now_;
    count_ = earlier.count_;
    // The front of a heap is a heap.
    ends_.assign(earlier.ends_.begin(), earlier.ends_.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                                    earlier.ends_.size(), budget())));
    picker_.take_over(earlier.picker_, [&](std::size_t clip) {
        const auto successor = continuity.clips.of(earlier.caller_.first_clip + clip);
        return successor ? std::optional(*successor - caller_.first_clip) : std::nullopt;
    });
}

void Calls::step(Signals signals, const SoundMix& mix, Gain pause) noexcept {
    signals_ = signals;
    mix_ = mix;
    now_ += pause.value > 0 || plays_in_pause_ ? block_time : Seconds{};
    while (!ends_.empty() && ends_.front() <= now_) {
        std::ranges::pop_heap(ends_, std::greater{});
        ends_.pop_back();
    }
}

std::optional<Playback> Calls::next(std::optional<Vec3> position) noexcept {
    const auto picked = picker_.pick(now_, random_);
    return picked ? std::optional(playback_of(*picked, position)) : std::nullopt;
}

Playback Calls::playback_of(std::size_t key, std::optional<Vec3> position) noexcept {
    const std::size_t clip = caller_.first_clip + key % caller_.clip_count;
    const Zoning zoning = caller_.sound.zoning;
    return {.clip = prepared_.pool_clips[clip],
            .position = position,
            .falloff = {caller_.law, caller_.falloff[0].at(signals_), caller_.falloff[1].at(signals_),
                        caller_.sound.sound_level},
            .gain = to_gain(Decibels{caller_.vary_db.at(signals_) * random_.between(-1, 1)}),
            .pitch = static_cast<float>(1 + caller_.vary_pitch.at(signals_) * random_.between(-1, 1)),
            .route = prepared_.scene.clips[clip].route,
            .zoning = position || zoning.by == Zoning::By::name ? zoning : Zoning{},
            .caller = id_};
}

bool Calls::start(Start start, MixPlan& plan) noexcept {
    if (plan.starts.size() == plan.starts.capacity()) {
        return false;
    }
    if (has_room()) {
        // A voice is let go in the block after its last.
        ends_.push_back(now_ + length_of(start.sound) + block_time);
        std::ranges::push_heap(ends_, std::greater{});
    }
    plan.starts.push_back(std::move(start));
    ++count_;
    return true;
}

Seconds Calls::length_of(const Playback& sound) const noexcept {
    const double pitch = std::clamp<double>(sound.pitch * mix_.pitch, limits::min_pitch, limits::max_pitch);
    return Seconds{static_cast<double>(sound.clip->frames() - sound.first_frame) / sample_rate / pitch};
}

}  // namespace roomtone
