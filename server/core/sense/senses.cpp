#include "core/sense/senses.h"

#include <algorithm>
#include <utility>

#include "core/base/ramp.h"
#include "core/sense/space_weights.h"

namespace roomtone {

Senses::Senses(const Scene& scene, std::uint64_t seed)
    : scene_(scene),
      space_weights_(scene.spaces.size()),
      zones_(scene),
      zone_weights_(scene.zones.size()),
      zone_signals_(scene.zones.size()),
      signals_(scene.signals.size()),
      crowds_(scene.crowds.size()) {
    // Sized now, so that copying a frame's state over it never allocates.
    world_.variables.resize(scene.variables.size());
    world_.rings.resize(scene.ring_count());
    world_.mix = MixRequests(scene.desk);
    world_.place.materials.resize(scene.materials.size());
    world_.emitter_reverbs.reserve(limits::objects_with_rays);
    world_.movers.reserve(scene.most_movers());
    for (const Swarm& swarm : scene.swarms) {
        SwarmSample& sample = world_.swarms.emplace_back();
        sample.near.reserve(static_cast<std::size_t>(swarm.near));
        sample.far.reserve(SwarmSample::patches);
    }
    awake_zone_signals_.reserve(scene.zones.size());
    for (const Signal& signal : scene.signals) {
        const auto id = next_id<SignalId>(followers_);
        Follower& follower = followers_.emplace_back();
        follower.smoothing = Smoothing(Seconds{signal.rise}, Seconds{signal.fall});
        if (signal.drift > 0) {
            follower.drift.emplace(Random(seed, "signal." + signal.name), Seconds{signal.drift_time});
        }
        if (signal.source == Signal::Source::duty) {
            follower.duty.emplace(Random(seed, signal.name), signal.awake, signal.rest);
        }
        if (signal.source < Signal::Source::constant) {
            plain_signals_[index_of(signal.source)] = id;
        }
        if (signal.source == Signal::Source::zone) {
            zone_signals_[signal.index] = id;
            follower.awake = true;
        }
        (follower.awake ? awake_zone_signals_ : other_signals_).push_back(id);
    }
}

void Senses::take_over(const Senses& earlier, const Continuity& continuity) noexcept {
    continuity.signals.copy(earlier.signals_, signals_);
    continuity.signals.pair_up(earlier.followers_, followers_, [](const Follower& old, Follower& follower) {
        follower.fresh = old.fresh;
        if (old.drift && follower.drift) {
            follower.drift->take_over(*old.drift);
        }
        if (old.duty && follower.duty) {
            follower.duty->take_over(*old.duty);
        }
    });
    continuity.crowds.copy(earlier.crowds_, crowds_);
    zones_.take_over(earlier.zones_, continuity);
    openings_ = earlier.openings_;
    disturbances_ = earlier.disturbances_;
    jumping_ = earlier.jumping_;
}

void Senses::observe(const WorldFrame& frame) noexcept {
    zones_.move_to(frame.state.listener.position, frame.state.camera);

    world_ = frame.state;
}

void Senses::forget() noexcept {
    zones_.forget();
    jumping_ = true;
}

void Senses::step(bool running) noexcept {
    running_ = running;
    if (running) {
        disturbances_.step();
    }
    find_zones();
    overrule();
    sense_place();
    step_zone_signals();
    for (const SignalId id : other_signals_) {
        step_signal(id);
    }
    step_crowds();
    jumping_ = false;
}

double Senses::measure(const Signal& signal) const noexcept {
    const Surroundings& place = world_.place;
    const double metre = scene_.world.axes.metre;
    switch (signal.source) {
        using enum Signal::Source;
        case height:
            return world_.height;
        case underwater:
            return world_.underwater;
        case cover:
            return world_.cover;
        case variable:
            return world_.variables[signal.index].value_or(signal.fallback);
        case zone:
            return zone_weights_[signal.index];
        case count:
            return world_.rings[scene_.tallies[signal.index].first_ring].count;
        case indoor:
            return place.known ? place.indoor : signal.fallback;
        case room_size:
            return place.known ? place.size * metre : signal.fallback;
        case room_width:
            return place.known ? place.width * metre : signal.fallback;
        case room_height:
            return place.known ? place.height * metre : signal.fallback;
        case space:
            return space_weights_[signal.index];
        case material:
            return place.known ? place.materials[signal.index] : signal.fallback;
        case disturbance:
            return disturbances_.strength_at(world_.listener.position);
        case duty:
        case constant:
            return signal.fallback;
        default:
            return derive(signal);
    }
}

double Senses::derive(const Signal& signal) const noexcept {
    double result = signals_[index_of(signal.terms.front())];
    for (const SignalId id : std::span(signal.terms).subspan(1)) {
        const double term = signals_[index_of(id)];
        if (signal.source == Signal::Source::max) {
            result = std::max(result, term);
        } else {
            result = signal.source == Signal::Source::sum ? result + term : result * term;
            result = std::clamp(result, -limits::magnitude, limits::magnitude);
        }
    }
    return result;
}

double Senses::target_of(SignalId id) const noexcept {
    const Follower& follower = followers_[index_of(id)];
    const Signal& signal = scene_.signals[index_of(id)];
    return signal.pinned ? *signal.pinned : measure(signal) * (1 - follower.overruled) + follower.ruling;
}

void Senses::overrule() noexcept {
    for (const ZoneSensor::Presence& presence : zones_.present()) {
        for (const auto& [id, value] : zones_.map()[presence.zone].signals) {
            Follower& follower = followers_[index_of(id)];
            const double share = std::min(presence.weight, 1 - follower.overruled);
            follower.overruled += share;
            follower.ruling += share * value;
        }
    }
}

void Senses::sense_place() noexcept {
    const auto plain = [&](Signal::Source source) { return target_of(plain_signals_[index_of(source)]); };
    indoor_ = std::clamp(plain(Signal::Source::indoor), 0.0, 1.0);
    if (const double width = plain(Signal::Source::room_width); width > 0) {
        weigh_spaces(scene_.spaces, width, plain(Signal::Source::room_height), scene_.world.ambiguity,
                     space_weights_);
    } else {
        std::ranges::fill(space_weights_, 0);
    }
    // Even with one door, some of the outside comes through the walls.
    const double through_openings = 0.9 * smooth_step(indoor_, 0.5, 0.85);
    for (std::size_t side = 0; side < openings_.size(); ++side) {
        openings_[side] =
            unless_jumping(movement_).step(openings_[side], world_.place.openings[side] * through_openings);
    }
}

void Senses::step_zone_signals() noexcept {
    for (const SignalId id : awake_zone_signals_) {
        zone_weights_[scene_.signals[index_of(id)].index] = 0;
    }
    for (const ZoneSensor::Presence& presence : zones_.present()) {
        if (const auto kind = zones_.map()[presence.zone].kind) {
            zone_weights_[index_of(*kind)] = std::max(zone_weights_[index_of(*kind)], presence.weight);
            const SignalId id = zone_signals_[index_of(*kind)];
            if (!std::exchange(followers_[index_of(id)].awake, true)) {
                awake_zone_signals_.push_back(id);
            }
        }
    }
    for (const SignalId id : awake_zone_signals_) {
        step_signal(id);
        Follower& follower = followers_[index_of(id)];
        follower.awake = follower.drift || signals_[index_of(id)] != 0 || target_of(id) != 0;
    }
    std::erase_if(awake_zone_signals_, [&](SignalId id) { return !followers_[index_of(id)].awake; });
}

void Senses::step_signal(SignalId id) noexcept {
    const Signal& signal = scene_.signals[index_of(id)];
    Follower& follower = followers_[index_of(id)];
    double& value = signals_[index_of(id)];
    const double wandering = (follower.drift ? follower.drift->next() * signal.drift : 0) +
                             (follower.duty ? follower.duty->next(running_) : 0);
    const double target = target_of(id) + (signal.pinned ? 0 : wandering);
    follower.overruled = follower.ruling = 0;
    const Smoothing smoothing =
        std::exchange(follower.fresh, false) ? Smoothing{} : unless_jumping(follower.smoothing);
    value = signal.wrap > 1e-9 ? smoothing.step_around(value, target, signal.wrap)
                               : smoothing.step(value, target);
}

void Senses::step_crowds() noexcept {
    for (std::size_t i = 0; i < crowds_.size(); ++i) {
        const Crowd& crowd = scene_.crowds[i];
        const double radius = crowd.radius.at(signals_);
        const std::optional<double> pinned = scene_.signals[index_of(crowd.count_signal)].pinned;
        crowds_[i].follow(pinned ? all_around(*pinned, radius)
                                 : count_within(radius, scene_.tallies[index_of(crowd.tally)], world_.rings),
                          radius, unless_jumping(followers_[index_of(crowd.count_signal)].smoothing),
                          unless_jumping(movement_));
    }
}

}  // namespace roomtone
