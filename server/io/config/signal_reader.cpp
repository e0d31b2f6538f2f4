#include "io/config/signal_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "io/config/field_reader.h"
#include "io/config/suggestions.h"

namespace roomtone {
namespace {

using Source = Signal::Source;

constexpr std::size_t deepest_derivation = 64;

constexpr auto plain_signals = std::to_array<std::pair<std::string_view, Source>>({
    {"height", Source::height},
    {"underwater", Source::underwater},
    {"cover", Source::cover},
    {"indoor", Source::indoor},
    {"disturbance", Source::disturbance},
    {"room.size", Source::room_size},
    {"room.width", Source::room_width},
    {"room.height", Source::room_height},
});

constexpr auto operations = std::to_array<std::pair<std::string_view, Source>>({
    {"sum", Source::sum},
    {"max", Source::max},
    {"product", Source::product},
});

std::optional<std::string> after_prefix(const std::string& name, std::string_view prefix) {
    return name.starts_with(prefix) && name.size() > prefix.size() ? std::optional(name.substr(prefix.size()))
                                                                   : std::nullopt;
}

/// What the listener does is followed quickly, and what the world does more calmly.
/// The scene's own signals are made of others that are smooth already.
double default_smoothing(Source source) {
    if (source >= Source::constant) {
        return 0;
    }
    return source == Source::zone || source == Source::height || source == Source::underwater ||
                   source == Source::indoor || source == Source::disturbance
               ? 0.5
               : 1;
}

/// Smoothed as other variables are, the hour would sweep back through the day at midnight, and the weekday
/// through the week. Opening and closing are gentle.
void suit_to_clock(Signal& signal, const ClockVariables& clock) {
    const auto variable = after_prefix(signal.name, "var.");
    if (variable == ClockVariables::hour) {
        signal.wrap = 24;
    } else if (variable == ClockVariables::weekday) {
        signal.rise = signal.fall = 0;
    } else if (variable && std::ranges::contains(clock.hours, *variable, &Hours::name)) {
        signal.rise = signal.fall = 10;
    }
}

}  // namespace

TallyId add_tally(Scene& scene, Tally tally) {
    const auto id = next_id<TallyId>(scene.tallies);
    tally.first_ring = scene.ring_count();
    scene.tallies.push_back(std::move(tally));
    return id;
}

SignalReader::SignalReader(Scene& scene, TableReader& top_level)
    : scene_(scene), diagnostics_(top_level.diagnostics()) {
    for (std::size_t i = 0; i < scene.zones.size(); ++i) {
        zones_.emplace(scene.zones[i].name, i);
    }
    if (top_level.table("signal")) {
        collect_tables(*top_level.find("signal")->as_table(), "");
    }
}

void SignalReader::collect_tables(const toml::table& tables, const std::string& prefix) {
    for (const Entry& entry : entries_of(tables)) {
        const std::string name = prefix + entry.name;
        const toml::table* const table = entry.node->as_table();
        if (!table) {
            if (prefix.empty()) {
                diagnostics_.error(entry.place, fmt::format("{} belongs to no signal", in_quotes(name)),
                                   "begin each signal with a line [signal.NAME]");
            }
            continue;
        }
        // [signal.var.rain] means the same as [signal."var.rain"].
        collect_tables(*table, name + '.');
        TableReader reader(*table, "signal." + printable(name), entry.place, diagnostics_);
        bool only_holds_others = !table->empty();
        for (const auto& [key, node] : *table) {
            only_holds_others = only_holds_others && node.is_table();
            if (node.is_table()) {
                reader.accept(key.str());
            }
        }
        if (!only_holds_others && !tables_.emplace(name, std::move(reader)).second) {
            diagnostics_.error(entry.place, fmt::format("signal {} has two tables", in_quotes(name)),
                               "merge them");
        }
    }
}

std::optional<SignalId> SignalReader::find(const std::string& name, Place place) {
    if (const auto added = added_.find(name); added != added_.end()) {
        return added->second;
    }
    if (being_added_.contains(name)) {
        diagnostics_.error(place, fmt::format("signal {} is made from itself", in_quotes(name)),
                           "take it out of this list");
        return std::nullopt;
    }
    if (being_added_.size() == deepest_derivation) {
        diagnostics_.error(
            place, fmt::format("signals are made from each other more than {} deep", deepest_derivation),
            "combine more of them in each step");
        return std::nullopt;
    }
    const auto table = tables_.find(name);
    std::optional<Signal> signal = built_in(name);
    if (!signal && (table == tables_.end() || name.contains('.'))) {
        report_unknown(name, place);
        return std::nullopt;
    }
    if (!signal) {
        signal = Signal{.name = name, .source = Source::constant};
    }
    signal = with_defaults(signal_fields, std::move(*signal));
    signal->rise = signal->fall = default_smoothing(signal->source);
    if (scene_.clock) {
        suit_to_clock(*signal, *scene_.clock);
    }
    if (table != tables_.end()) {
        being_added_.insert(name);
        tune(*signal, table->second);
        being_added_.erase(name);
    }
    if (signal->source == Source::count && signal->radius > 0) {
        scene_.tallies[signal->index].radius = signal->radius;
    }
    const auto is_enclosing = [&](SignalId term) { return encloses(term); };
    enclosing_.push_back(
        std::ranges::contains(std::array{Source::indoor, Source::cover, Source::underwater, Source::space},
                              signal->source) ||
        std::ranges::any_of(signal->terms, is_enclosing));
    added_.emplace(name, next_id<SignalId>(scene_.signals));
    scene_.signals.push_back(std::move(*signal));
    return added_.at(name);
}

SignalId SignalReader::add_duty(const std::string& sound, Range awake, Range rest) {
    const double fade = std::min({3.0, awake.low / 2, rest.low / 2});
    enclosing_.push_back(false);
    scene_.signals.push_back({.name = "awake." + sound,
                              .source = Source::duty,
                              .rise = fade,
                              .fall = fade,
                              .awake = awake,
                              .rest = rest});
    return static_cast<SignalId>(scene_.signals.size() - 1);
}

SignalId SignalReader::count_of(const std::string& kind, const std::optional<std::string>& state) {
    return find("count." + kind + (state ? '.' + *state : ""), {}).value_or(SignalId{});
}

std::vector<std::pair<SignalId, double>> SignalReader::read_values(TableReader& owner, std::string_view key) {
    std::vector<std::pair<SignalId, double>> values;
    const auto table = owner.table(key);
    for (const Entry& entry :
         table ? dotted_entries_of(*owner.find(key)->as_table()) : std::vector<Entry>{}) {
        const auto signal = find(entry.name, entry.place);
        const auto value = check_number(
            *entry.node, {entry.name, Unit::number, -limits::magnitude, limits::magnitude}, *table);
        if (signal && scene_.signals[index_of(*signal)].source == Source::zone) {
            diagnostics_.error(entry.place, "a zone's signal cannot be overruled",
                               "give the zones priorities, or make a signal of your own from it");
        } else if (signal && value) {
            values.emplace_back(*signal, *value);
        }
    }
    return values;
}

std::optional<ZoneId> SignalReader::zone_named(const std::string& name) const {
    const auto found = zones_.find(name);
    return found == zones_.end() ? std::nullopt : std::optional(static_cast<ZoneId>(found->second));
}

std::optional<Signal> SignalReader::built_in(const std::string& name) {
    for (const auto& [plain_name, source] : plain_signals) {
        if (name == plain_name) {
            return Signal{name, source};
        }
    }
    if (const auto variable = after_prefix(name, "var.")) {
        scene_.variables.push_back(*variable);
        return Signal{name, Source::variable, scene_.variables.size() - 1};
    }
    if (const auto counted = after_prefix(name, "count.")) {
        const std::size_t dot = counted->find('.');
        const auto state = dot == std::string::npos ? std::nullopt : std::optional(counted->substr(dot + 1));
        const TallyId tally =
            add_tally(scene_, {counted->substr(0, dot), state, std::numeric_limits<double>::max()});
        return Signal{name, Source::count, index_of(tally)};
    }
    if (const auto zone = after_prefix(name, "zone."); zone && zones_.contains(*zone)) {
        return Signal{name, Source::zone, zones_.at(*zone)};
    }
    if (const auto space = after_prefix(name, "space.")) {
        if (const auto found = std::ranges::find(scene_.spaces, *space, &Space::name);
            found != scene_.spaces.end()) {
            return Signal{name, Source::space, static_cast<std::size_t>(found - scene_.spaces.begin())};
        }
    }
    if (const auto material = after_prefix(name, "material.")) {
        const auto found = std::ranges::find(scene_.materials, *material, &Material::name);
        if (found != scene_.materials.end()) {
            return Signal{name, Source::material, static_cast<std::size_t>(found - scene_.materials.begin())};
        }
    }
    return std::nullopt;
}

void SignalReader::tune(Signal& signal, TableReader& table) {
    const double usual_smoothing = signal.rise;
    const double usual_wrap = signal.wrap;
    FieldReader(scene_.world.axes.metre).read(table, signal_fields, signal);
    signal.rise = table.find("rise") ? signal.rise : usual_smoothing;
    signal.fall = table.find("fall") ? signal.fall : usual_smoothing;
    signal.wrap = table.find("wrap") ? signal.wrap : usual_wrap;
    const std::size_t messages_before = diagnostics_.count();
    read_terms(signal, table);
    table.reject_unknown_keys();

    for (const auto& [member, parameter] : signal_fields) {
        if (!signal.has_use_for(parameter.key) && table.find(parameter.key)) {
            diagnostics_.error(table.place(parameter.key),
                               fmt::format("{} has no use for a {}", table.path(), parameter.key),
                               "remove it");
        }
    }
    if (signal.source == Source::constant && !table.find("default") && !table.find("drift") &&
        diagnostics_.count() == messages_before) {
        const std::vector<std::string> names = built_in_names();
        const auto nearest =
            nearest_word(signal.name, std::vector<std::string_view>(names.begin(), names.end()));
        diagnostics_.error(
            table.place(), fmt::format("{} is not built in, and nothing gives it a value", table.path()),
            nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                    : fmt::format(
                          "give it a sum, max, product, default or drift; a game's variable is \"var.{}\"",
                          printable(signal.name)));
    }
}

void SignalReader::read_terms(Signal& signal, TableReader& table) {
    for (const auto& [key, operation] : operations) {
        const toml::node* const node = table.find(key);
        if (!node) {
            continue;
        }
        if (signal.source != Source::constant) {
            diagnostics_.error(
                place_of(*node),
                fmt::format("{} already has its value, so it cannot be a {}", table.path(), key),
                fmt::format("put the {} in a signal of its own, with a new name", key));
        } else if (!node->is_array() || !node->is_homogeneous(toml::node_type::string)) {
            diagnostics_.error(place_of(*node),
                               fmt::format("{} must be a list of signals", table.path_of(key)),
                               R"(write it like ["material.soil", "material.stone"])");
        } else {
            signal.source = operation;
            for (const toml::node& term : *node->as_array()) {
                signal.terms.push_back(find(term.as_string()->get(), place_of(term)).value_or(SignalId{}));
            }
        }
    }
}

void SignalReader::report_unknown(const std::string& name, Place place) {
    const std::vector<std::string> names =
        is_worth_suggesting(diagnostics_) ? built_in_names() : std::vector<std::string>{};
    std::vector<std::string_view> candidates(names.begin(), names.end());
    for (auto table = tables_.begin(); table != tables_.end() && !names.empty(); ++table) {
        if (table->first != name) {
            candidates.emplace_back(table->first);
        }
    }
    std::string cure = fmt::format(
        "a game's variable is \"var.{0}\"; a signal of your own needs a [signal.{0}] table", printable(name));
    if (const auto nearest = nearest_word(name, candidates)) {
        cure = fmt::format("did you mean {}?", in_quotes(*nearest));
    } else if (name.starts_with("zone.") || name.starts_with("material.") || name.starts_with("space.")) {
        cure = fmt::format("add a [{}] table", printable(name));
    } else if (name.contains('.')) {
        cure = "a name with a dot begins with var, count, zone, space or material";
    }
    diagnostics_.error(place, fmt::format("there is no signal {}", in_quotes(name)), cure);
}

std::vector<std::string> SignalReader::built_in_names() const {
    std::vector<std::string> names;
    names.reserve(plain_signals.size() + scene_.zones.size() + scene_.materials.size());
    for (const auto& plain : plain_signals) {
        names.emplace_back(plain.first);
    }
    for (const Zone& zone : scene_.zones) {
        names.push_back("zone." + zone.name);
    }
    for (const Space& space : scene_.spaces) {
        names.push_back("space." + space.name);
    }
    for (const Material& material : std::span(scene_.materials).subspan(1)) {
        names.push_back("material." + material.name);
    }
    return names;
}

void SignalReader::add_the_rest() {
    for (const std::string& name : built_in_names()) {
        find(name, {});
    }
    for (const auto& [name, table] : tables_) {
        find(name, table.place());
    }
}

}  // namespace roomtone
