#include "core/resolve/living_world.h"

#include <algorithm>

#include "core/resolve/soundscape_player.h"

namespace roomtone {

LivingWorld::LivingWorld(const PreparedScene& prepared, std::uint64_t seed, MixPlan& plan)
    : scene_(prepared.scene), plan_(plan), tracks_(plan.tracks, 2 * prepared.peaks.calls) {
    plan.starts.reserve(SoundscapePlayer::most_starts + 2 * prepared.peaks.calls);
    plan.callers.resize(scene_.callers.size());
    shots_.reserve(scene_.events.size() > 0 ? limits::waiting_plays : 0);
    for (std::uint32_t i = 0; i < scene_.callers.size(); ++i) {
        calls_.emplace_back(prepared, CallerId{i}, seed);
    }
    const Axes& axes = scene_.world.axes;
    for (const Scatter& scatter : scene_.scatters) {
        scatters_.emplace_back(scatter, axes, calls_[index_of(scatter.caller)]);
    }
    for (const Swarm& swarm : scene_.swarms) {
        swarms_.emplace_back(swarm, axes.metre, calls_[index_of(swarm.caller)], tracks_);
    }
    for (const Event& event : scene_.events) {
        events_.emplace_back(event, next_id<EventId>(events_), axes.metre, calls_[index_of(event.caller)],
                             tracks_);
    }
}

void LivingWorld::take_over(LivingWorld& earlier, const Continuity& continuity) noexcept {
    const auto succeed = [](auto& old, auto& player) { player.take_over(old); };
    continuity.callers.pair_up(earlier.calls_, calls_,
                               [&](const Calls& old, Calls& calls) { calls.take_over(old, continuity); });
    continuity.scatters.pair_up(earlier.scatters_, scatters_, succeed);
    continuity.swarms.pair_up(earlier.swarms_, swarms_, succeed);
    continuity.event_voices.pair_up(earlier.events_, events_, succeed);
    // The tracks that nobody took are closed before the rows move across.
    std::ranges::for_each(earlier.swarms_, &SwarmPlayer::forget);
    std::ranges::for_each(earlier.events_, &EventPlayer::stop);
    tracks_.take_over(earlier.tracks_);

    for (EventShot shot : earlier.shots_) {
        if (const auto event = continuity.events.of(shot.event)) {
            shot.event = *event;
            shots_.push_back(shot);
        }
    }
}

void LivingWorld::fire(const EventShot& shot) noexcept {
    // A flood of one event must leave room for the others.
    constexpr std::ptrdiff_t most_of_one = 512;
    if (shots_.size() < shots_.capacity() &&
        std::ranges::count(shots_, shot.event, &EventShot::event) < most_of_one) {
        shots_.push_back(shot);
    }
    if (scene_.events[shot.event].disturb_radius > 0) {
        std::ranges::for_each(swarms_, &SwarmPlayer::startle);
    }
}

void LivingWorld::forget() noexcept {
    std::ranges::for_each(calls_, &Calls::forget);
    std::ranges::for_each(swarms_, &SwarmPlayer::forget);
    shots_.clear();
}

void LivingWorld::step(const Senses& senses, const BranchTree& branches, PlayState state) noexcept {
    const auto may_spawn = [&](CallerId id) {
        return may_start(state, calls_[index_of(id)].plays_in_pause());
    };
    tracks_.step();
    for (std::size_t i = 0; i < calls_.size(); ++i) {
        plan_.callers[i] = branches.mix_of(scene_.callers[i].sound, senses.signals());
        calls_[i].step(senses.signals(), plan_.callers[i], plan_.desk.pause);
    }
    for (const EventShot& shot : shots_) {
        events_[index_of(shot.event)].fire(shot, senses, plan_);
    }
    shots_.clear();
    for (EventPlayer& event : events_) {
        event.step(senses);
    }
    for (const Mover& mover : senses.world().movers) {
        if (mover.loop && may_spawn(scene_.events[*mover.loop].caller)) {
            events_[index_of(*mover.loop)].offer(mover, senses, plan_);
        }
    }
    for (std::size_t i = 0; i < scatters_.size(); ++i) {
        if (may_spawn(scene_.scatters[i].caller)) {
            scatters_[i].step(senses, plan_);
        }
    }
    for (std::size_t i = 0; i < swarms_.size(); ++i) {
        swarms_[i].step(senses.world().swarms[i], senses, may_spawn(scene_.swarms[i].caller), plan_);
    }
}

}  // namespace roomtone
