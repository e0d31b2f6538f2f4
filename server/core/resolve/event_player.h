#pragma once

#include "core/resolve/calls.h"
#include "core/resolve/tracks.h"
#include "core/sense/senses.h"

namespace roomtone {

/// Plays one of the scene's events: when it is fired, or as a loop on each object that has it.
class EventPlayer {
public:
    EventPlayer(const Event& event, EventId id, double metre, Calls& calls, Tracks& tracks);

    /// It takes the voices that it has room for, and leaves the rest.
    void take_over(EventPlayer& earlier) noexcept { move_what_fits(earlier.playing_, playing_); }
    void stop() noexcept;

    /// Past its cap, the oldest gives way.
    void fire(const EventShot& shot, const Senses& senses, MixPlan& plan) noexcept;
    /// Once a block, after any firing.
    void step(const Senses& senses) noexcept;
    /// Starts its loop on an object that asks for it, unless that has one or there is no voice to spare.
    void offer(const Mover& mover, const Senses& senses, MixPlan& plan) noexcept;

private:
    struct Playing {
        std::uint32_t track = 0;
        std::optional<std::size_t> mover;
        Seconds ends{};
    };

    void attach(const Mover& mover, const Senses& senses, MixPlan& plan) noexcept;
    void start(Playback sound, std::optional<std::size_t> mover, const Senses& senses,
               MixPlan& plan) noexcept;
    /// False once it is over.
    bool steer(const Playing& playing, const Senses& senses) noexcept;

    const Event& event_;
    EventId id_;
    double metre_;
    Calls& calls_;
    Tracks& tracks_;
    std::vector<Playing> playing_;  ///< One-shots oldest first, and loops in order of key.
};

}  // namespace roomtone
