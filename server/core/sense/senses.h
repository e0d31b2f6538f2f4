#pragma once

#include <optional>
#include <vector>

#include "core/model/disturbances.h"
#include "core/model/input.h"
#include "core/model/scene.h"
#include "core/sense/crowd_sensor.h"
#include "core/sense/drift.h"
#include "core/sense/duty_cycle.h"
#include "core/sense/zone_sensor.h"

namespace roomtone {

/// The first step of the engine: from the world as the game sent it, to smooth signals.
class Senses {
public:
    Senses(const Scene& scene, std::uint64_t seed);

    void take_over(const Senses& earlier, const Continuity& continuity) noexcept;
    void observe(const WorldFrame& frame) noexcept;
    void change(ZoneChanges& changes) noexcept { zones_.change(changes); }
    /// Drops all that belongs to the old place. The next step jumps straight to the new one.
    void forget() noexcept;
    /// Once a block. While the game is paused, nothing wears off.
    void step(bool running) noexcept;
    [[nodiscard]] Disturbances& disturbances() noexcept { return disturbances_; }
    [[nodiscard]] const Disturbances& disturbances() const noexcept { return disturbances_; }
    /// The part of `step` that needs no time to pass. Doing it early changes nothing.
    void find_zones() noexcept { zones_.refresh(); }

    [[nodiscard]] const WorldState& world() const noexcept { return world_; }
    [[nodiscard]] const ZoneSensor& zones() const noexcept { return zones_; }
    [[nodiscard]] Signals signals() const noexcept { return signals_; }
    [[nodiscard]] const HeardCrowd& crowd(std::size_t index) const noexcept { return crowds_[index]; }
    /// As the rays or a zone have it, with no smoothing.
    [[nodiscard]] double indoor() const noexcept { return indoor_; }
    [[nodiscard]] std::span<const double> space_weights() const noexcept { return space_weights_; }
    /// The share of the outside's sound that comes from each of Surroundings' sides. The rest is all around.
    [[nodiscard]] std::span<const double> openings() const noexcept { return openings_; }

private:
    struct Follower {
        Smoothing smoothing;
        std::optional<Drift> drift;
        std::optional<DutyCycle> duty;
        bool awake = false;
        /// It has no earlier value to be smoothed from.
        bool fresh = true;
        /// The share of it that zones have overruled, and that share of their values.
        double overruled = 0;
        double ruling = 0;
    };

    [[nodiscard]] double measure(const Signal& signal) const noexcept;
    [[nodiscard]] double derive(const Signal& signal) const noexcept;
    /// What the signal is heading for, with what zones say of it.
    [[nodiscard]] double target_of(SignalId id) const noexcept;
    void overrule() noexcept;
    void sense_place() noexcept;
    void step_zone_signals() noexcept;
    void step_signal(SignalId id) noexcept;
    void step_crowds() noexcept;

    /// No smoothing at all just after `forget`.
    [[nodiscard]] Smoothing unless_jumping(const Smoothing& usual) const noexcept {
        return jumping_ ? Smoothing{} : usual;
    }

    const Scene& scene_;
    WorldState world_;
    /// The signals that every scene has, by their source.
    std::array<SignalId, index_of(Signal::Source::constant)> plain_signals_{};
    double indoor_ = 0;
    std::vector<double> space_weights_;
    std::array<double, Surroundings::sides> openings_{};
    Disturbances disturbances_;
    ZoneSensor zones_;
    std::vector<double> zone_weights_;    ///< By the scene's zones.
    std::vector<SignalId> zone_signals_;  ///< The same.
    /// The signal of a zone that the listener is away from rests at 0, and is not stepped.
    std::vector<SignalId> awake_zone_signals_;
    std::vector<SignalId> other_signals_;
    std::vector<double> signals_;
    std::vector<Follower> followers_;
    std::vector<HeardCrowd> crowds_;

    Smoothing movement_{Seconds{0.3}, Seconds{0.3}};

    bool jumping_ = true;
    bool running_ = true;  ///< Not paused.
};

}  // namespace roomtone
