#include "core/sense/senses.h"

#include <algorithm>
#include <utility>

#include "core/sense/acoustics.h"
#include "core/sense/zone_weight.h"

namespace roomtone {

Senses::Senses(const Scene& scene, std::uint64_t seed)
    : scene_(scene),
      rays_(scene.materials.size()),
      zone_weights_(scene.zones.size()),
      signals_(scene.signals.size()),
      crowds_(scene.crowds.size()) {
    // Sized now, so that copying a frame's state over it never allocates.
    world_.variables.resize(scene.variables.size());
    world_.rings.resize(scene.ring_count());
    for (const Signal& signal : scene.signals) {
        Follower& follower = followers_.emplace_back();
        follower.smoothing = Smoothing(Seconds{signal.rise}, Seconds{signal.fall});
        if (signal.drift > 0) {
            follower.drift.emplace(Random(seed, "signal." + signal.name), Seconds{signal.drift_time});
        }
    }
}

void Senses::observe(const WorldFrame& frame) noexcept {
    moved_ = moved_ || frame.state.character != world_.character;
    rays_.age({}, length(frame.state.listener.position - world_.listener.position) / scene_.world.axes.metre);
    if (frame.rays) {
        rays_.add(*frame.rays);
    }
    world_ = frame.state;
}

void Senses::forget() noexcept {
    rays_.forget();
    jumping_ = true;
}

void Senses::step() noexcept {
    if (std::exchange(moved_, false)) {
        const Vec3 point = scene_.world.axes.up_last(world_.character);
        std::ranges::transform(scene_.zones, zone_weights_.begin(),
                               [&](const Zone& zone) { return zone_weight(zone, point); });
    }
    rays_.age(block_time, 0);
    const Surroundings* const place = rays_.surroundings();
    step_signals(place);
    step_crowds();
    step_acoustics(place);
    jumping_ = false;
}

double Senses::measure(const Signal& signal, const Surroundings* place) const noexcept {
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
            return place ? place->indoor : signal.fallback;
        case room_size:
            return place ? place->size * scene_.world.axes.metre : signal.fallback;
        case material:
            return place ? place->materials[signal.index] : signal.fallback;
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

void Senses::step_signals(const Surroundings* place) noexcept {
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        const Signal& signal = scene_.signals[i];
        Follower& follower = followers_[i];
        const double target =
            measure(signal, place) + (follower.drift ? follower.drift->next() * signal.drift : 0);
        const Smoothing smoothing = unless_jumping(follower.smoothing);
        signals_[i] = signal.wrap > 1e-9 ? smoothing.step_around(signals_[i], target, signal.wrap)
                                         : smoothing.step(signals_[i], target);
    }
}

void Senses::step_crowds() noexcept {
    for (std::size_t i = 0; i < crowds_.size(); ++i) {
        const Crowd& crowd = scene_.crowds[i];
        const double radius = crowd.radius.at(signals_);
        crowds_[i].follow(count_within(radius, scene_.tallies[index_of(crowd.tally)], world_.rings), radius,
                          unless_jumping(followers_[index_of(crowd.count_signal)].smoothing),
                          unless_jumping(crowd_movement_));
    }
}

void Senses::step_acoustics(const Surroundings* place) noexcept {
    const Acoustics target = place ? acoustics_of(*place) : Acoustics{};
    // With no reverb called for, the decay stays as it was for the tail that is still ringing.
    if (target.level.value > 0) {
        const Smoothing smoothing = acoustics_.level.value == 0 ? Smoothing{} : unless_jumping(room_change_);
        const auto follow = [&](Seconds now, Seconds goal) {
            return Seconds{smoothing.step(now.count(), goal.count())};
        };
        acoustics_.decay = {follow(acoustics_.decay.low, target.decay.low),
                            follow(acoustics_.decay.mid, target.decay.mid),
                            follow(acoustics_.decay.high, target.decay.high)};
    }
    acoustics_.level.value =
        static_cast<float>(unless_jumping(room_change_).step(acoustics_.level.value, target.level.value));
}

}  // namespace roomtone
