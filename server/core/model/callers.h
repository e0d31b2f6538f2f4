#pragma once

#include "core/model/sounds.h"

namespace roomtone {

/// One of the files that a caller picks from.
struct PoolClip {
    FileUse source;
    const Route* route = &no_groups;
    double weight = 0;
    double cooldown = 0;
    bool looped = false;
};

inline constexpr auto pool_clip_fields = std::to_array<Field<PoolClip>>({
    {&PoolClip::weight,
     {"weight", Unit::number, 1e-6, 1e6, {1}, "How often it is picked, against the others."}},
    {&PoolClip::cooldown,
     {"cooldown",
      Unit::seconds,
      0,
      limits::script_seconds,
      {0},
      "The least time before the same clip plays again. Default: that of its scatter, swarm or event."}},
});

/// What scatters, swarms and events share: a pool of clips, played as voices.
struct Caller {
    Sound sound;
    // Its stretch of the scene's clips.
    std::size_t first_clip = 0;
    std::size_t clip_count = 0;
    double cooldown = 0;
    double max_voices = 0;
    Control vary_db;
    Control vary_pitch;
    ControlPair falloff;
    Falloff::Law law = Falloff::Law::taper;
};

inline constexpr auto caller_fields = std::to_array<Field<Caller>>({
    {&Caller::cooldown,
     {"cooldown",
      Unit::seconds,
      0,
      limits::script_seconds,
      {0},
      "The least time before any one of its clips plays again."}},
    {&Caller::max_voices,
     {"max_voices",
      Unit::number,
      0,
      65'536,
      {0},
      "The most of its voices at once. At 0, an eighth of the world's."}},
    {&Caller::vary_db,
     {"vary_db", Unit::decibels, 0, 40, {0}, "How far each call's level differs at random, to either side."}},
    {&Caller::vary_pitch, {"vary_pitch", Unit::number, 0, 0.75, {0}, "The same for its pitch, as a share."}},
    {&Caller::falloff,
     {"falloff",
      Unit::length,
      0,
      limits::magnitude,
      {default_falloff[0], default_falloff[1]},
      "As for an emitter. By default it reaches at least twice as far as the `distance` or `radius`."}},
});

/// Random one-shots around the listener.
struct Scatter {
    CallerId caller{};
    ControlPair every;
    ControlPair distance;
    ControlPair height;
    ControlPair angle;
};

inline constexpr auto scatter_fields = std::to_array<Field<Scatter>>({
    {&Scatter::every,
     {"every",
      Unit::seconds,
      0.002,
      limits::script_seconds,
      {required, required},
      "The time from one to the next, as a range.",
      true}},
    {&Scatter::distance,
     {"distance", Unit::length, 0, limits::magnitude, {5, 20}, "From the listener, along the ground.", true}},
    {&Scatter::height,
     {"height", Unit::length, -limits::magnitude, limits::magnitude, {0, 0}, "Above the listener.", true}},
    {&Scatter::angle,
     {"angle", Unit::degrees, -720, 720, {0, 360}, "From the world's forward, towards its right.", true}},
});

/// A crowd built live, from calls at its members' own positions.
struct Swarm {
    CallerId caller{};
    std::string kind;
    std::optional<std::string> state;  ///< Any, if absent.
    Control rate;
    Control radius;
    Control burst;
    Control startle;
    Control distant_hz;
    Control distant_send;
    double near = 0;
    double walls = 0;
};

inline constexpr auto swarm_fields = std::to_array<Field<Swarm>>({
    {&Swarm::rate, {"rate", Unit::number, 0, 100, {0.3}, "Calls by each member in a second."}},
    {&Swarm::radius,
     {"radius", Unit::length, 0, limits::magnitude, {60}, "Members beyond it are not heard."}},
    {&Swarm::near,
     {"near",
      Unit::number,
      0,
      64,
      {8},
      "How many of the nearest are heard one by one, and followed as they move."}},
    {&Swarm::burst,
     {"burst",
      Unit::number,
      0,
      10,
      {0.5},
      "When many join at once, the calls that they add on top of their steady din, as a share of it."}},
    {&Swarm::startle,
     {"startle",
      Unit::number,
      0,
      10,
      {1},
      "In a disturbance, the same share at once, and the share by which its rate rises."}},
    {&Swarm::distant_hz,
     {"distant_hz", Unit::hertz, 10, 24'000, {2'000}, "The low-pass on a call at the edge of its radius."}},
    {&Swarm::distant_send,
     {"distant_send", Unit::number, 0, limits::max_send, {2}, "The factor on its send there."}},
    {&Swarm::walls,
     {"walls", Unit::number, 0, 1, {1}, "The share of the members behind a wall that is not heard."}},
});

/// A sound that the game fires by name, or attaches to one of its objects.
struct Event {
    std::string name;
    CallerId caller{};
    bool looped = false;
    Control doppler;
    double disturb_radius = 0;
    double disturb_time = 0;
    double disturb_fade = 0;
};

inline constexpr auto event_fields = std::to_array<Field<Event>>({
    {&Event::doppler,
     {"doppler", Unit::number, 0, 4, {0}, "How much an object's speed bends its pitch: 1 is as in air."}},
    {&Event::disturb_radius,
     {"disturb_radius",
      Unit::length,
      0,
      limits::magnitude,
      {0},
      "How far around it shy sounds stop, and swarms are startled."}},
    {&Event::disturb_time,
     {"disturb_time", Unit::seconds, 0, limits::script_seconds, {20}, "How long that lasts in full."}},
    {&Event::disturb_fade,
     {"disturb_fade", Unit::seconds, 0, limits::script_seconds, {2}, "How long it then takes to wear off."}},
});

}  // namespace roomtone
