#include "core/resolve/event_player.h"

#include <algorithm>

namespace roomtone {
namespace {

const Mover* mover_of(std::optional<std::size_t> key, std::span<const Mover> movers) {
    const auto found = key ? std::ranges::lower_bound(movers, *key, {}, &Mover::key) : movers.end();
    return found != movers.end() && found->key == key ? &*found : nullptr;
}

/// `speed` is that of sound, in the game's units. The result stays within an octave each way.
double doppler_shift(const Mover& mover, const WorldState& world, double speed) {
    const Vec3 offset = mover.position - world.listener.position;
    const auto along = [&](Vec3 velocity) {
        return std::clamp(dot(velocity, offset) / std::max(length(offset), 1e-9), -speed / 3, speed / 3);
    };
    return (speed + along(world.velocity)) / (speed + along(mover.velocity));
}

}  // namespace

EventPlayer::EventPlayer(const Event& event, EventId id, double metre, Calls& calls, Tracks& tracks)
    : event_(event), id_(id), metre_(metre), calls_(calls), tracks_(tracks) {
    playing_.reserve(calls.budget());
}

void EventPlayer::stop() noexcept {
    for (const Playing& playing : playing_) {
        tracks_.close(playing.track, true);
    }
    playing_.clear();
}

void EventPlayer::fire(const EventShot& shot, const Senses& senses, MixPlan& plan) noexcept {
    if (!calls_.audible()) {
        return;
    }
    // One that cannot be heard must not take a voice, or start a cooldown.
    const Vec3 listener = plan.listener.position;
    const double distance = length(shot.position.value_or(listener) - listener);
    if (const Falloff falloff = calls_.playback_of(0, shot.position).falloff;
        !shot.mover && falloff.law == Falloff::Law::taper && distance > falloff.silent_beyond) {
        return;
    }
    auto gives_way = playing_.end();
    if (playing_.size() == calls_.budget()) {
        const auto distance_of = [&](const Playing& playing) {
            return length(tracks_[playing.track].position - listener) + metre_;
        };
        const auto furthest = std::ranges::max_element(playing_, {}, distance_of);
        if (distance > 2 * distance_of(*furthest)) {
            return;
        }
        gives_way = distance_of(*furthest) > 2 * distance_of(playing_.front()) ? furthest : playing_.begin();
    }

    auto sound = calls_.next(shot.position);
    if (!sound) {
        return;
    }
    sound->gain = sound->gain * shot.gain;
    sound->send = shot.send;
    sound->pitch *= shot.pitch;
    sound->reverb = shot.reverb;
    sound->zoning = shot.ignore_zones ? Zoning{} : sound->zoning;
    if (gives_way != playing_.end()) {
        tracks_.close(gives_way->track, true);
        playing_.erase(gives_way);
    }
    start(std::move(*sound), shot.mover, senses, plan);
}

void EventPlayer::step(const Senses& senses) noexcept {
    std::erase_if(playing_, [&](const Playing& playing) {
        const bool over = !steer(playing, senses);
        if (over) {
            tracks_.close(playing.track, event_.looped);
        }
        return over;
    });
}

void EventPlayer::offer(const Mover& mover, const Senses& senses, MixPlan& plan) noexcept {
    if (event_.looped && calls_.audible() && playing_.size() < calls_.budget() &&
        !std::ranges::binary_search(playing_, std::optional(mover.key), {}, &Playing::mover)) {
        attach(mover, senses, plan);
    }
}

void EventPlayer::attach(const Mover& mover, const Senses& senses, MixPlan& plan) noexcept {
    Playback sound = calls_.playback_of(mover.key, mover.position);
    // Each object is at its own point of the loop, which goes on whether or not it has a voice.
    const Clip& clip = *sound.clip;
    const auto elapsed =
        static_cast<std::size_t>(std::llround(calls_.now().count() * sample_rate * clip.speed));
    sound.first_frame =
        clip.has_intro ? 0 : clip.frames() - clip.loop_frames + (mover.key / 64 + elapsed) % clip.loop_frames;
    start(std::move(sound), mover.key, senses, plan);
}

void EventPlayer::start(Playback sound, std::optional<std::size_t> mover, const Senses& senses,
                        MixPlan& plan) noexcept {
    const auto track = tracks_.open(sound);
    if (!track) {
        return;
    }
    tracks_[*track].position = sound.position.value_or(plan.listener.position);
    const Playing playing{*track, mover,
                          event_.looped ? Seconds::max() : calls_.now() + calls_.length_of(sound)};
    playing_.insert(
        event_.looped ? std::ranges::upper_bound(playing_, mover, {}, &Playing::mover) : playing_.end(),
        playing);
    steer(playing, senses);
    calls_.start({.sound = std::move(sound), .track = track}, plan);
}

bool EventPlayer::steer(const Playing& playing, const Senses& senses) noexcept {
    const Mover* const mover = mover_of(playing.mover, senses.world().movers);
    if (mover) {
        const double doppler = std::pow(doppler_shift(*mover, senses.world(), speed_of_sound * metre_),
                                        event_.doppler.at(senses.signals()));
        TrackMix& track = tracks_[playing.track];
        track.position = mover->position;
        track.gain = event_.looped ? mover->gain : Gain{};
        track.pitch = static_cast<float>(doppler) * (event_.looped ? mover->pitch : 1);
        track.reverb = mover->reverb ? mover->reverb : track.reverb;
    }
    return event_.looped ? mover != nullptr && mover->loop == id_ : calls_.now() <= playing.ends;
}

}  // namespace roomtone
