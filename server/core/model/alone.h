#pragma once

#include <optional>
#include <string>

#include "core/base/diagnostics.h"
#include "core/base/vec3.h"
#include "core/model/parameter.h"

namespace roomtone {

/// What a scene does while there is no game.
struct Alone {
    /// It has a listener or a script, so it needs no game in order to be heard.
    bool plays = false;
    /// It stays as a game left it.
    bool holds = false;
    Vec3 listener;
    std::optional<Vec3> forward;
    /// From the scene's folder. Empty for none.
    std::string script;
    Place script_place;
    double loop = 0;
};

inline constexpr Parameter standing_listener_parameter{
    "listener",        Unit::length, -limits::magnitude,
    limits::magnitude, {},           "Where the listener stands while there is no game."};
inline constexpr Parameter standing_forward_parameter{
    "forward",         Unit::number, -limits::magnitude,
    limits::magnitude, {},           "The way that it faces. All 0 is the forward of the scene's axes."};
inline constexpr Parameter script_loop_parameter{
    "loop",     Unit::seconds,
    1,          limits::script_seconds,
    {required}, "With a `script`: the time from one start of it to the next."};

}  // namespace roomtone
