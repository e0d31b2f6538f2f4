#pragma once

#include <optional>
#include <vector>

#include "core/model/input.h"
#include "core/model/mix_plan.h"
#include "core/model/scene.h"
#include "core/sense/crowd_sensor.h"
#include "core/sense/drift.h"
#include "core/sense/ray_sensor.h"

namespace roomtone {

/// The first step of the engine: from the world as the game sent it, to smooth signals.
class Senses {
public:
    Senses(const Scene& scene, std::uint64_t seed);

    void observe(const WorldFrame& frame) noexcept;
    /// Drops all that belongs to the old place. The next step jumps straight to the new one.
    void forget() noexcept;
    /// Once a block.
    void step() noexcept;

    [[nodiscard]] const Pose& listener() const noexcept { return world_.listener; }
    [[nodiscard]] Signals signals() const noexcept { return signals_; }
    [[nodiscard]] const HeardCrowd& crowd(std::size_t index) const noexcept { return crowds_[index]; }
    [[nodiscard]] const Acoustics& acoustics() const noexcept { return acoustics_; }

private:
    struct Follower {
        Smoothing smoothing;
        std::optional<Drift> drift;
    };

    [[nodiscard]] double measure(const Signal& signal, const Surroundings* place) const noexcept;
    [[nodiscard]] double derive(const Signal& signal) const noexcept;
    void step_signals(const Surroundings* place) noexcept;
    void step_crowds() noexcept;
    void step_acoustics(const Surroundings* place) noexcept;
    /// No smoothing at all just after `forget`.
    [[nodiscard]] Smoothing unless_jumping(const Smoothing& usual) const noexcept {
        return jumping_ ? Smoothing{} : usual;
    }

    const Scene& scene_;
    WorldState world_;
    RaySensor rays_;
    std::vector<double> zone_weights_;
    std::vector<double> signals_;
    std::vector<Follower> followers_;
    std::vector<HeardCrowd> crowds_;
    Acoustics acoustics_;
    Smoothing crowd_movement_{Seconds{0.3}, Seconds{0.3}};
    Smoothing room_change_{Seconds{0.5}, Seconds{0.5}};
    bool moved_ = true;
    bool jumping_ = true;
};

}  // namespace roomtone
