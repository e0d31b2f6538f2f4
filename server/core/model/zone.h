#pragma once

#include <optional>
#include <string>

#include "core/model/parameter.h"
#include "core/model/shape.h"

namespace roomtone {

/// The places in the world that a soundscape's positions 0 to 7 stand for.
using Positions = std::array<std::optional<Vec3>, 8>;

/// A part of the world, with walls that turn down and muffle what is on their other side.
struct Zone {
    std::string name;
    /// Without one it is nowhere: it is the world, is turned off, or is only a pattern for the game's zones.
    std::optional<Shape> shape;
    bool enabled = true;
    /// In third person, it is the camera that enters it, and not the character.
    bool follows_camera = false;
    /// The scene's zone that it is, or is a copy of. It raises that one's signal.
    std::optional<ZoneId> kind;

    double blend = 0;
    double priority = 0;
    double interior_volume = 0;
    double interior_lpf = 0;
    double exterior_volume = 0;
    double exterior_lpf = 0;
    double interior_time = 0;
    double interior_lpf_time = 0;
    double exterior_time = 0;
    double exterior_lpf_time = 0;

    std::optional<ReverbId> reverb;
    std::optional<MixerId> mixer;
    std::optional<SoundscapeId> soundscape;
    Positions positions;
    /// Signals that it holds at a value, whatever is sensed.
    std::vector<std::pair<SignalId, double>> signals;
};

inline constexpr auto zone_fields = std::to_array<Field<Zone>>({
    {&Zone::blend,
     {"blend",
      Unit::length,
      0,
      limits::magnitude,
      {0},
      "The width of the border, centred on the boundary. At 0 the border fades by time instead."}},
    {&Zone::priority,
     {"priority",
      Unit::number,
      -limits::magnitude,
      limits::magnitude,
      {0},
      "Where zones overlap the highest wins, then the smallest, then the first."}},
});

/// The world has these too.
inline constexpr auto wall_fields = std::to_array<Field<Zone>>({
    {&Zone::interior_volume,
     {"interior_volume", Unit::number, 0, 10, {1}, "The gain of its sounds, heard from outside."}},
    {&Zone::interior_lpf,
     {"interior_lpf", Unit::number, 0, 1, {1}, "What is left of them at 5 kHz, on top of that."}},
    {&Zone::exterior_volume,
     {"exterior_volume", Unit::number, 0, 10, {1}, "The gain of all other sounds, heard from inside."}},
    {&Zone::exterior_lpf,
     {"exterior_lpf", Unit::number, 0, 1, {1}, "What is left of them at 5 kHz, on top of that."}},
    {&Zone::interior_time,
     {"interior_time", Unit::seconds, 0, 3600, {0.5}, "The fade of `interior_volume`."}},
    {&Zone::interior_lpf_time,
     {"interior_lpf_time", Unit::seconds, 0, 3600, {0.5}, "The fade of `interior_lpf`."}},
    {&Zone::exterior_time,
     {"exterior_time", Unit::seconds, 0, 3600, {0.5}, "The fade of `exterior_volume`."}},
    {&Zone::exterior_lpf_time,
     {"exterior_lpf_time", Unit::seconds, 0, 3600, {0.5}, "The fade of `exterior_lpf`."}},
});

/// How a sound comes by its zone.
struct Zoning {
    enum class By : std::uint8_t { position, name, exemption };

    By by = By::exemption;
    ZoneId named = world_zone;
};

}  // namespace roomtone
