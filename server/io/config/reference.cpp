#include "io/config/reference.h"

#include <fmt/format.h>

#include "core/model/scene.h"

namespace roomtone {
namespace {

constexpr std::string_view introduction = R"(# Parameters

Every numeric key of a [scene](scenes.md). This page is the output of `roomtone parameters`.

Lengths are in the game's units. Their defaults are shown in metres, and are converted.
)";

constexpr std::array<std::string_view, 6> unit_suffixes{"", " dB", " Hz", " s", " m", "°"};

std::string row(const Parameter& parameter, std::size_t count, bool may_be_curve) {
    const std::string_view unit = unit_suffixes.at(index_of(parameter.unit));
    const std::string values =
        fmt::format("{:g}", fmt::join(std::span(parameter.defaults).first(count), ", "));
    const std::string fallback = count == 1 ? values : '[' + values + ']';
    return fmt::format("| `{}` | {} | {:g} to {:g} | {} | {} |\n", parameter.key,
                       parameter.defaults[0] == required ? "required" : fallback + std::string(unit),
                       parameter.min, parameter.max, may_be_curve ? "yes" : "no", parameter.help);
}

template <typename Owner, std::size_t size>
std::string section(std::string_view title, const std::array<Field<Owner>, size>& fields) {
    std::string text =
        fmt::format("\n## {}\n\n| Key | Default | Range | Curve | Meaning |\n|---|---|---|---|---|\n", title);
    for (const auto& [member, parameter] : fields) {
        std::size_t count = std::holds_alternative<ControlPair Owner::*>(member) ? 2 : 1;
        count = std::holds_alternative<ControlTriple Owner::*>(member) ? 3 : count;
        text += row(parameter, count, !std::holds_alternative<double Owner::*>(member));
    }
    return text;
}

}  // namespace

std::string parameter_reference() {
    return std::string(introduction) + section("`[world]`", world_fields) +
           section("`[alone]`", std::array<Field<Alone>, 0>{}) + row(standing_listener_parameter, 3, false) +
           row(standing_forward_parameter, 3, false) + row(script_loop_parameter, 1, false) +
           section("Every sound and branch", tone_fields) + section("Every sound", sound_fields) +
           row(awake_parameter, 2, false) + row(rest_parameter, 2, false) +
           section("`[[branch]]`", branch_fields) + section("`[crowd.NAME]`", crowd_fields) +
           section("A crowd's `tiers`", tier_fields) +
           section("A bed or tier", std::array<Field<Stem>, 0>{}) + row(shuffle_parameter, 2, false) +
           section("`[emitter.NAME]`", emitter_fields) +
           section("Every scatter, swarm and event", caller_fields) +
           section("One of their `clips`", pool_clip_fields) + section("`[scatter.NAME]`", scatter_fields) +
           section("`[swarm.NAME]`", swarm_fields) + section("`[event.NAME]`", event_fields) +
           section("`[zone.NAME]`", zone_fields) + section("`[zone.NAME]` and `[world]`", wall_fields) +
           section("`[reverb.NAME]`", reverb_fields) + section("`[space.NAME]`", space_fields) +
           row(space_size_parameter, 2, false) + section("`[group.NAME]`", rule_fields) +
           section("A row of `[mixer.NAME]` or `[layer.NAME]`", row_fields) +
           section("`[layer.NAME]`", layer_fields) + section("A layer's `triggers`", trigger_fields) +
           section("`[signal.NAME]`", signal_fields) + section("`[material.NAME]`", material_fields) +
           row(absorption_parameter, 1, false);
}

}  // namespace roomtone
