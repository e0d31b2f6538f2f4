#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/range.h"
#include "core/base/units.h"
#include "core/model/desk.h"
#include "core/model/falloff.h"
#include "core/model/parameter.h"
#include "core/model/zone.h"

namespace roomtone {

/// The controls that every sound and branch has. A branch's apply to everything under it.
struct Tone {
    Control gain_db;
    Control when;
    Control pitch;
    Control lowpass_hz;
    Control send;
};

inline constexpr auto tone_fields = std::to_array<Field<Tone>>({
    {&Tone::gain_db, {"gain_db", Unit::decibels, limits::min_gain_db, limits::max_gain_db, {0}, "Level."}},
    {&Tone::when,
     {"when", Unit::number, 0, 100, {1}, "Curves that multiply the gain. At 0 the sound is off."}},
    {&Tone::pitch,
     {"pitch", Unit::number, limits::min_pitch, limits::max_pitch, {1}, "Playing speed: 2 is an octave up."}},
    {&Tone::lowpass_hz,
     {"lowpass_hz",
      Unit::hertz,
      10,
      24'000,
      {open_lowpass.value},
      "The cutoff of a 12 dB an octave low-pass. From 20000 up it is bypassed."}},
    {&Tone::send, {"send", Unit::number, 0, limits::max_send, {1}, "The gain into the reverb."}},
});

/// One answer to a question about the world. It takes its share of what its earlier siblings left.
struct Branch {
    std::string name;
    std::optional<BranchId> parent;  ///< Earlier in the scene's list.
    Control share;
    Tone tone;
};

inline constexpr auto branch_fields = std::to_array<Field<Branch>>({
    {&Branch::share, {"share", Unit::number, 0, 1, {1}, "Its share of what its earlier siblings left."}},
});

/// Some channels of a sound file, as the scene names them.
struct FileUse {
    std::string file;                   ///< From the sound folder. Empty if the scene's entry is at fault.
    std::vector<std::size_t> channels;  ///< From 0. Empty means all.
    std::string user;                   ///< The path of what plays it, such as "bed.streets".
    Place file_place;
    Place channels_place;
};

/// A streamed loop: a bed, or one tier of a crowd.
struct Stem {
    FileUse source;
    /// It may play at another speed, so it cannot share a reader with the file's other stems.
    bool pitched = false;
    /// The lengths of its segments. If it has any, it has its own reader too.
    Range shuffle;
    const Route* route = &no_groups;
    Zoning zoning;
};

struct Sound {
    std::string path;  ///< Such as "bed.streets".
    std::optional<BranchId> branch;
    Tone tone;
    Zoning zoning;
    /// It falls silent in a disturbance.
    bool shy = false;
    double priority = 0;
    /// Its gain, as it takes turns to play and to rest.
    std::optional<SignalId> duty;
    // What the rules of mix groups go by, besides its file.
    std::optional<GroupId> group;
    std::string entity_class;
    double sound_level = 0;
    Audition audition = Audition::plain;
};

inline constexpr auto sound_fields = std::to_array<Field<Sound>>({
    {&Sound::sound_level,
     {"sound_level",
      Unit::decibels,
      0,
      limits::max_sound_level,
      {normal_sound_level},
      "What mix groups filter by. An emitter with this and no `falloff` fades with distance as in Source."}},
    {&Sound::priority,
     {"priority",
      Unit::number,
      -1'000,
      1'000,
      {0},
      "Past `max_voices`, voices of lower priority give way first, however loud they are."}},
});

inline constexpr Parameter awake_parameter{
    "awake",  Unit::seconds,
    0.1,      limits::script_seconds,
    {60, 60}, "With `rest`: how long each of its turns lasts, as a range.",
    true};
inline constexpr Parameter rest_parameter{"rest", Unit::seconds,
                                          0,      limits::script_seconds,
                                          {0, 0}, "How long it is silent between turns, as a range.",
                                          true};
inline constexpr Parameter shuffle_parameter{
    "shuffle",
    Unit::seconds,
    0,
    3'600,
    {0, 0},
    "Gives it its own clock: it plays segments of this length, a range, from random points of its file.",
    true};

/// The background.
struct Bed {
    enum class Anchor : std::uint8_t { head, world };

    Sound sound;
    StemId stem{};
    Anchor anchor = Anchor::head;
    /// Indoors it is heard from the openings' side.
    bool outside = true;
};

/// A recording of one size of crowd.
struct Tier {
    StemId stem{};
    ControlPair fade_in;
    Control gain_db;
};

inline constexpr auto tier_fields = std::to_array<Field<Tier>>({
    {&Tier::fade_in,
     {"fade_in",
      Unit::number,
      0,
      limits::magnitude,
      {required, required},
      "The counts between which it comes in, and the tier before it goes out."}},
    {&Tier::gain_db,
     {"gain_db",
      Unit::decibels,
      limits::min_gain_db,
      limits::max_gain_db,
      {0},
      "Level, on top of the crowd's."}},
});

/// The midground: recordings of groups, mixed by how many objects are near and where they are.
struct Crowd {
    Sound sound;
    TallyId tally{};
    /// The count signal of its kind and state, whose rise and fall it takes.
    SignalId count_signal{};
    std::vector<Tier> tiers;
    Control radius;
    Control leak;
    Control distant_hz;
    double walls = 0;
};

inline constexpr auto crowd_fields = std::to_array<Field<Crowd>>({
    {&Crowd::radius,
     {"radius", Unit::length, 0, limits::magnitude, {60}, "Members beyond it are not counted."}},
    {&Crowd::leak,
     {"leak",
      Unit::number,
      0,
      1,
      {0.1},
      "The share of a large tier's power that goes to all speakers, wherever the members are."}},
    {&Crowd::distant_hz,
     {"distant_hz",
      Unit::hertz,
      10,
      24'000,
      {2'000},
      "The low-pass on a crowd at the edge of its radius. It opens as the crowd comes nearer."}},
    {&Crowd::walls,
     {"walls", Unit::number, 0, 1, {1}, "The share of the members behind a wall that is not counted."}},
});

/// A loop at a place.
struct Emitter {
    Sound sound;
    FileUse source;
    ControlTriple position;
    ControlPair falloff;
    Falloff::Law law = Falloff::Law::taper;
    const Route* route = &no_groups;
};

/// In metres. One-shots have the same.
inline constexpr std::array<double, 2> default_falloff{2, 100};

inline constexpr auto emitter_fields = std::to_array<Field<Emitter>>({
    {&Emitter::position,
     {"position",
      Unit::length,
      -limits::magnitude,
      limits::magnitude,
      {required, required, required},
      "Where it is."}},
    {&Emitter::falloff,
     {"falloff",
      Unit::length,
      0,
      limits::magnitude,
      {default_falloff[0], default_falloff[1]},
      "Full level inside the first distance, silent beyond the second."}},
});

}  // namespace roomtone
