#include "core/resolve/soundscape_player.h"

#include <numbers>
#include <utility>

#include "core/base/ramp.h"
#include "core/resolve/random_sound.h"

namespace roomtone {
namespace {

/// From silence to full volume. A quieter loop gets there sooner.
constexpr Seconds full_fade{3};

}  // namespace

SoundscapePlayer::SoundscapePlayer(double inch) : same_place_(0.1 * inch) {
    loops_.reserve(most_loops);
    newcomers_.reserve(limits::soundscape_blocks);
}

void SoundscapePlayer::take_over(SoundscapePlayer& earlier, const Continuity& continuity) noexcept {
    std::swap(cue_, earlier.cue_);
    loops_.swap(earlier.loops_);
    since_cue_ = earlier.since_cue_;
    serials_ = earlier.serials_;
    playing_ = earlier.playing_;

    cue_.wish.soundscape = continuity.soundscapes.of(cue_.wish.soundscape);
    for (Loop& loop : loops_) {
        loop.sound.route = continuity.route(loop.sound.route);
    }
    for (RandomSound& sounds : cue_.random_sounds) {
        for (Playback& choice : sounds.choices) {
            choice.route = continuity.route(choice.route);
        }
    }
}

void SoundscapePlayer::begin(SoundscapeCue& cue, bool cut) noexcept {
    std::swap(cue_, cue);
    playing_ = true;
    since_cue_ = {};
    // Positions that keep moving must not keep putting the random sounds off.
    const bool only_moved = cue.wish.soundscape == cue_.wish.soundscape && cue.wish.run == cue_.wish.run &&
                            cue.random_sounds.size() == cue_.random_sounds.size();
    for (std::size_t i = 0; i < cue_.random_sounds.size(); ++i) {
        if (only_moved) {
            cue_.random_sounds[i].wait = cue.random_sounds[i].wait;
            cue_.random_sounds[i].random = cue.random_sounds[i].random;
        } else {
            begin_random_sound(cue_.random_sounds[i]);
        }
    }

    for (Loop& loop : loops_) {
        loop.from = loop.gain;
        loop.to = 0;
    }
    newcomers_.clear();
    for (const SoundscapeCue::Loop& wanted : cue_.loops) {
        if (Loop* const twin = find_twin(wanted)) {
            twin->to = wanted.sound.gain.value;
            twin->sound.falloff = wanted.sound.falloff;
            twin->sound.route = wanted.sound.route;
        } else {
            newcomers_.push_back(&wanted);
        }
    }
    for (const SoundscapeCue::Loop* const wanted : newcomers_) {
        make_room() = {.sound = wanted->sound,
                       .around = wanted->around,
                       .serial = ++serials_,
                       .to = wanted->sound.gain.value};
    }
    for (Loop& loop : loops_) {
        if (cut) {
            loop.from = loop.gain = loop.to;
        }
    }
}

void SoundscapePlayer::stop() noexcept {
    std::ranges::fill(loops_, Loop{});
    playing_ = false;
}

void SoundscapePlayer::step(PlayState state, MixPlan& plan) noexcept {
    since_cue_ += block_time;
    // Around the character, they would all be in front of the camera.
    const Pose camera{plan.camera, plan.listener.facing};
    plan.loops.resize(loops_.size());
    for (std::uint32_t row = 0; row < loops_.size(); ++row) {
        Loop& loop = loops_[row];
        loop.gain = faded(loop);
        if (loop.gain == 0 && loop.to == 0) {
            loop = {};
        } else if (!std::exchange(loop.started, true)) {
            plan.starts.push_back({loop.sound, row});
            if (loop.around) {
                plan.starts.back().sound.position = loop.around->from(camera);
            }
        }
        plan.loops[row] = {loop.serial, {loop.gain}, loop.sound.falloff, loop.sound.route};
    }
    if (!playing_) {
        return;
    }
    for (RandomSound& sounds : cue_.random_sounds) {
        const bool runs = may_start(
            state, state == PlayState::paused &&
                       std::ranges::all_of(sounds.choices, &Route::plays_in_pause, &Playback::route));
        if (auto sound = runs ? step_random_sound(sounds, camera) : std::nullopt) {
            plan.starts.push_back({std::move(*sound)});
        }
    }
}

SoundscapePlayer::Loop* SoundscapePlayer::find_twin(const SoundscapeCue::Loop& wanted) noexcept {
    const auto is_twin = [&](const Loop& loop) {
        if (loop.sound.clip != wanted.sound.clip || loop.to > 0 ||
            loop.around.has_value() != wanted.around.has_value()) {
            return false;
        }
        const std::optional<Vec3>& here = loop.sound.position;
        const std::optional<Vec3>& there = wanted.sound.position;
        // Source draws the pitch again, and restarts the loop if it differs. Any that could be drawn will do.
        return loop.sound.pitch >= pitch_of_percent(wanted.pitches.low) &&
               loop.sound.pitch <= pitch_of_percent(wanted.pitches.high) &&
               (here && there ? length(*here - *there) <= same_place_ : here == there);
    };
    const auto twin = std::ranges::find_if(loops_, is_twin);
    return twin == loops_.end() ? nullptr : &*twin;
}

SoundscapePlayer::Loop& SoundscapePlayer::make_room() noexcept {
    const auto quietest =
        std::ranges::min_element(loops_, {}, [](const Loop& loop) { return std::pair(loop.to, loop.gain); });
    const bool free = quietest != loops_.end() && quietest->to == 0 && quietest->gain == 0;
    return free || loops_.size() == most_loops ? *quietest : loops_.emplace_back();
}

float SoundscapePlayer::faded(const Loop& loop) const noexcept {
    if (!cue_.fade) {
        return ramped(loop.gain, loop.to, 1, full_fade);
    }
    if (since_cue_ >= *cue_.fade) {
        return loop.to;
    }
    // Quarter sines keep the power level across the crossfade.
    const double angle = since_cue_ / *cue_.fade * std::numbers::pi / 2;
    return std::lerp(loop.from, loop.to,
                     static_cast<float>(loop.to > loop.from ? std::sin(angle) : 1 - std::cos(angle)));
}

}  // namespace roomtone
