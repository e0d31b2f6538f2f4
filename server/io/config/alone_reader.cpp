#include "io/config/alone_reader.h"

#include "io/config/hours.h"
#include "io/config/numbers.h"
#include "io/config/walk_reader.h"

namespace roomtone {
namespace {

constexpr const char* hours_form =
    R"(write it like "Mon-Sat 9-17", or ["Mon-Fri 8:30-12, 13-18", "Sat 22-2"])";

std::optional<Vec3> read_vector(TableReader& table, const Parameter& parameter) {
    const toml::node* const node = table.find(parameter.key);
    const auto numbers = node ? check_numbers(*node, 3, parameter, table) : std::nullopt;
    return numbers ? std::optional(Vec3{(*numbers)[0], (*numbers)[1], (*numbers)[2]}) : std::nullopt;
}

Hours read_hours(TableReader& table, const Entry& key) {
    Hours hours{key.name};
    if (key.name == ClockVariables::hour || key.name == ClockVariables::weekday) {
        table.diagnostics().error(key.place, fmt::format("the clock sets var.{} by itself", key.name),
                                  "take the line out, or give these hours another name");
        return hours;
    }
    for (const Entry& text : table.texts(key.name)) {
        if (const auto spans = parse_hours(text.name)) {
            hours.spans.insert(hours.spans.end(), spans->begin(), spans->end());
        } else {
            table.diagnostics().error(
                text.place, fmt::format("{}: {}", table.path_of(key.name), spans.error()), hours_form);
        }
    }
    return hours;
}

}  // namespace

Alone read_alone(TableReader& top_level) {
    auto table = top_level.table("alone");
    if (!table) {
        return {};
    }
    Diagnostics& diagnostics = table->diagnostics();
    Alone alone{.plays = table->find("listener") != nullptr || table->find("script") != nullptr,
                .holds = table->flag("hold").value_or(false),
                .listener = read_vector(*table, standing_listener_parameter).value_or(Vec3{}),
                .script = table->text("script").value_or(""),
                .script_place = table->place("script")};
    if (const auto forward = read_vector(*table, standing_forward_parameter);
        forward && length(*forward) > 0) {
        alone.forward = normalised(*forward);
    }
    if (is_walk(alone.script)) {
        if (table->find("loop")) {
            diagnostics.error(table->place("loop"), "a walk starts again when it ends, so it has no loop",
                              "take loop out, and give the last stop a longer stay");
        }
    } else if (!alone.script.empty()) {
        alone.loop = read_number(*table, script_loop_parameter);
    } else if (table->find("loop")) {
        diagnostics.error(table->place("loop"), "alone.loop has no script to repeat",
                          R"(add one, such as script = "day.jsonl", or take loop out)");
    }
    if (!alone.plays && !table->find("hold")) {
        diagnostics.error(table->place(), "[alone] has no listener, script or hold, so it does nothing",
                          "to play with no game, add listener = [0, 0, 0]");
    }
    table->reject_unknown_keys();
    return alone;
}

std::optional<ClockVariables> read_clock(TableReader& top_level) {
    auto table = top_level.table("clock");
    if (!table) {
        return std::nullopt;
    }
    ClockVariables clock;
    // The reader keeps each key that it is asked for, so these must last.
    const std::vector<Entry> keys = table->other_entries();
    for (const Entry& key : keys) {
        clock.hours.push_back(read_hours(*table, key));
    }
    return clock;
}

}  // namespace roomtone
