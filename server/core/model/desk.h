#pragma once

#include "core/base/diagnostics.h"
#include "core/base/units.h"
#include "core/model/catalogue.h"
#include "core/model/parameter.h"

namespace roomtone {

/// What a designer has done to a sound or a group in order to listen. It is never saved.
enum class Audition : std::uint8_t { plain, soloed, muted };

/// Puts the sounds that pass all its filters into a mix group, and says how they duck.
struct MixRule {
    GroupId group{};
    // Folded. An empty one passes every sound.
    std::string path;
    std::string entity_class;
    std::string channel;
    double min_level = 0;
    double max_level = 0;
    /// It has no filters, and takes only the sounds that name its group.
    bool by_name_only = false;

    bool ducked = false;
    bool ducks = false;
    double priority = 0;
    double duck_to = 0;
    double threshold = 0;
    double attack = 0;
    double release = 0;

    std::optional<SliderId> slider;
    /// As in Source's files, its slider is only for the sounds that no earlier group has taken.
    bool yields_slider = false;
    bool plays_in_pause = false;
    Place place;
};

inline constexpr auto rule_fields = std::to_array<Field<MixRule>>({
    {&MixRule::min_level,
     {"min_level", Unit::decibels, 0, limits::max_sound_level, {0}, "The lowest sound level that it takes."}},
    {&MixRule::max_level,
     {"max_level", Unit::decibels, 0, limits::max_sound_level, {limits::max_sound_level}, "The highest."}},
    {&MixRule::priority,
     {"priority",
      Unit::number,
      -limits::magnitude,
      limits::magnitude,
      {50},
      "A group ducks only those of lower priority."}},
    {&MixRule::duck_to,
     {"duck_to", Unit::number, 0, 10, {1}, "Its gain while it is ducked. At 1 it is not."}},
    {&MixRule::threshold,
     {"threshold",
      Unit::number,
      0,
      10,
      {0.2},
      "With `ducks = true`: the gain that its loudest sound must pass."}},
    {&MixRule::attack, {"attack", Unit::seconds, 0, 3600, {0.5}, "The time it takes to duck."}},
    {&MixRule::release, {"release", Unit::seconds, 0, 3600, {2.5}, "The time it takes to come back."}},
});

/// What a mixer or a layer does to one group.
struct MixRow {
    double volume = 0;
    double level = 0;
    double dsp = 0;
    double solo = 0;
    double mute = 0;
    double lowpass_hz = 0;
    Place place;
};

/// In the order of Source's columns.
inline constexpr auto row_fields = std::to_array<Field<MixRow>>({
    {&MixRow::volume, {"volume", Unit::number, 0, limits::max_gain, {1}, "Scales the gain."}},
    {&MixRow::level,
     {"level", Unit::number, 0, 10, {1}, "Scales the sound level in dB, and so how far a sound reaches."}},
    {&MixRow::dsp, {"dsp", Unit::number, 0, limits::max_gain, {1}, "Scales the send to the reverb."}},
    {&MixRow::solo,
     {"solo",
      Unit::number,
      -10,
      10,
      {0},
      "Takes this share from every sound that is less soloed. It counts from 0 to 1."}},
    {&MixRow::mute,
     {"mute", Unit::number, -10, 10, {0}, "Takes this share from the group. It counts from 0 to 1."}},
    {&MixRow::lowpass_hz,
     {"lowpass_hz", Unit::hertz, 10, 24'000, {open_lowpass.value}, "A low-pass on the group."}},
});

/// Brings a layer in while a group is loud enough.
struct Trigger {
    LayerId layer{};
    GroupId group{};
    double threshold = 0;
    double factor = 0;
    double attack = 0;
    double release = 0;
};

/// In the order of Source's columns.
inline constexpr auto trigger_fields = std::to_array<Field<Trigger>>({
    {&Trigger::threshold,
     {"threshold",
      Unit::number,
      0,
      limits::max_gain,
      {0},
      "The gain that the group's loudest sound must pass."}},
    {&Trigger::factor, {"factor", Unit::number, 0, 10, {1}, "The layer's amount, once it is in."}},
    {&Trigger::attack, {"attack", Unit::seconds, 0, 3600, {0}, "The time it takes to come in."}},
    {&Trigger::release, {"release", Unit::seconds, 0, 3600, {0}, "The time it takes to go out."}},
});

struct MixGroup {
    std::string name;
    /// Its first. It speaks for the sounds that name the group outright.
    RuleId rule{};
    Audition audition = Audition::plain;
};

/// One mixer is in force at a time.
struct Mixer {
    std::string name;
    std::map<GroupId, MixRow> rows;
};

/// Any number of layers lie on top of the mixer, each by its amount.
struct Layer {
    std::string name;
    std::map<GroupId, MixRow> rows;
    Control amount;
    /// By a designer, whatever else asks for it.
    std::optional<double> held;
};

inline constexpr auto layer_fields = std::to_array<Field<Layer>>({
    {&Layer::amount,
     {"amount",
      Unit::number,
      0,
      1,
      {0},
      "How far it is in, if neither the game nor a trigger asks for more."}},
});

/// A volume that the player sets.
struct Slider {
    std::string name;
};

/// The scene's mix groups, and all that turns them up and down.
struct Desk {
    static constexpr std::string_view default_mixer = "Default_Mix";

    std::vector<MixRule> rules;
    Catalogue<GroupId, MixGroup> groups;
    Catalogue<MixerId, Mixer> mixers;
    Catalogue<LayerId, Layer> layers;
    Catalogue<SliderId, Slider> sliders;
    std::vector<Trigger> triggers;
    /// By a designer, whatever else asks for another.
    std::optional<MixerId> held_mixer;
    /// Some sound or group is soloed, and so the rest are silent.
    bool has_solo = false;

    /// Adds the group too, if this is its first rule.
    void add_rule(std::string_view group, MixRule rule) {
        const bool is_new = !groups.find(group);
        rule.group = groups.add(group);
        if (is_new) {
            groups[rule.group].rule = next_id<RuleId>(rules);
        } else {
            rule.plays_in_pause = rules[index_of(groups[rule.group].rule)].plays_in_pause;
        }
        rules.push_back(std::move(rule));
    }
};

}  // namespace roomtone
