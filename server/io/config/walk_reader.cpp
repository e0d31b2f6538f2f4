#include "io/config/walk_reader.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <variant>

#include "core/model/scene.h"
#include "io/config/numbers.h"

namespace roomtone {
namespace {

constexpr double ear_metres = 1.7;

constexpr Parameter speed_key{"speed", Unit::length, 0.001, limits::magnitude, {1.4}};
constexpr Parameter at_key{"at", Unit::length, -limits::magnitude, limits::magnitude, {required}};
constexpr Parameter seconds_key{"seconds", Unit::seconds, 0, limits::script_seconds, {0}};
constexpr Parameter stay_key{"stay", Unit::seconds, 0, limits::script_seconds, {0}};
constexpr Parameter count_key{"count", Unit::number, 0, 100'000, {10}};
constexpr Parameter radius_key{"radius", Unit::length, 0, 1e6, {5}};

/// The middle of a zone, at the height of `from` if the zone has room there.
Vec3 middle_of(const Shape& shape, Vec3 from, const Axes& axes) {
    const auto& [min, max] = shape.bounds();
    const double margin = std::min(ear_metres * axes.metre, (max.z - min.z) / 2);
    const double height = axes.up_last(from).z;
    const bool has_room = height > min.z && height < max.z;
    const double standing = min.z > -limits::magnitude ? min.z + margin : max.z - margin;
    Vec3 best{(min.x + max.x) / 2, (min.y + max.y) / 2, has_room ? height : standing};
    // The middle of an L or a ring is outside it.
    constexpr int steps = 32;
    for (int cell = shape.distance_to(best) < 0 ? steps * steps : 0; cell < steps * steps; ++cell) {
        const auto [row, column] = std::div(cell, steps);
        const Vec3 point{std::lerp(min.x, max.x, (column + 0.5) / steps),
                         std::lerp(min.y, max.y, (row + 0.5) / steps), best.z};
        best = shape.distance_to(point) < shape.distance_to(best) ? point : best;
    }
    return axes.up_last(best);
}

/// Where an emitter first has its full level, on the way from `from`.
Vec3 beside(const Emitter& emitter, Vec3 from, const Axes& axes) {
    const auto& [x, y, z] = emitter.position;
    const Vec3 position{x.lowest(), y.lowest(), z.lowest()};
    const double reach = emitter.falloff[0].lowest();
    // The listener keeps its height, if that is near enough.
    const double rise = dot(from - position, axes.world.up);
    const Vec3 level = std::abs(rise) < reach ? position + axes.world.up * rise : position;
    const double left = std::sqrt(reach * reach - dot(level - position, level - position));
    return length(from - level) > left ? level + normalised(from - level) * left : from;
}

class WalkReader {
public:
    WalkReader(const Scene& scene, TableReader& top_level)
        : scene_(scene),
          axes_(scene.world.axes),
          diagnostics_(top_level.diagnostics()),
          speed_(read_number(top_level, speed_key, axes_.metre)) {
        list_places();
        if (top_level.require("stop", R"([{ at = "park", stay = 10 }])")) {
            std::ranges::for_each(top_level.table_list("stop"), std::bind_front(&WalkReader::add_stop, this));
        }
        std::ranges::for_each(top_level.table_list("crowd"), std::bind_front(&WalkReader::add_crowd, this));
        top_level.reject_unknown_keys();
    }

    Walk walk;

private:
    [[nodiscard]] Vec3 origin() const { return axes_.world.up * (ear_metres * axes_.metre); }

    /// A zone has the short name, if it shares one with an emitter.
    void list_places() {
        for (const Zone& zone : scene_.zones) {
            if (zone.shape) {
                places_.emplace("zone." + zone.name, &*zone.shape);
                places_.emplace(short_names_.emplace_back(zone.name), &*zone.shape);
            }
        }
        for (const Emitter& emitter : scene_.emitters) {
            const std::string_view path = emitter.sound.path;
            places_.emplace(path, &emitter);
            places_.emplace(short_names_.emplace_back(path.substr(path.find('.') + 1)), &emitter);
        }
    }

    [[nodiscard]] Vec3 find_place(const std::string& name, Place place, Vec3 from) const {
        if (const auto found = places_.find(name); found != places_.end()) {
            const auto* const shape = std::get_if<const Shape*>(&found->second);
            return shape ? middle_of(**shape, from, axes_)
                         : beside(*std::get<const Emitter*>(found->second), from, axes_);
        }
        diagnostics_.error(
            place, fmt::format("{} is not an emitter, or a zone with a shape", in_quotes(name)),
            short_names_.empty() ? "give a position, such as [0, 20, 1.7]" : suggest(name, short_names_));
        return from;
    }

    Vec3 read_place(TableReader& table, Vec3 from) const {
        const toml::node* const node = table.find(at_key.key);
        if (node && node->is_string()) {
            return find_place(node->as_string()->get(), place_of(*node), from);
        }
        const auto numbers = node ? check_numbers(*node, 3, at_key, table) : std::nullopt;
        return numbers ? Vec3{(*numbers)[0], (*numbers)[1], (*numbers)[2]} : from;
    }

    void read_variable(const Entry& entry, const TableReader& table) {
        const auto value = check_number(
            *entry.node, {entry.name, Unit::number, -limits::magnitude, limits::magnitude}, table);
        // The scene and the panel write it with this in front.
        const std::string name = entry.name.substr(entry.name.starts_with("var.") ? 4 : 0);
        const auto signal = std::ranges::find(scene_.signals, "var." + name, &Signal::name);
        if (signal == scene_.signals.end()) {
            const auto nearest = nearest_among(scene_.variables, name, diagnostics_);
            diagnostics_.warning(entry.place,
                                 fmt::format("this sets {}, which nothing follows", in_quotes("var." + name)),
                                 nearest ? fmt::format("did you mean {}?", in_quotes(*nearest))
                                         : "use it in a curve, or take it out");
        } else if (value) {
            // Until now it has had its default.
            for (auto stop = walk.stops.rbegin();
                 stop != walk.stops.rend() && stop->variables.try_emplace(name, signal->fallback).second;) {
                ++stop;
            }
            // From 22:00, the way to 2:00 is through midnight.
            double& kept = walk.stops.back().variables[name];
            const double turns = signal->wrap > 0 ? std::round((kept - *value) / signal->wrap - 1e-9) : 0;
            kept = *value + std::max(turns, 0.0) * signal->wrap;
        }
    }

    void add_stop(TableReader table) {
        const bool is_first = walk.stops.empty();
        const Walk::Stop last = is_first ? Walk::Stop{.at = origin()} : walk.stops.back();
        Walk::Stop& stop = walk.stops.emplace_back(Walk::Stop{.at = read_place(table, last.at),
                                                              .travel = read_number(table, seconds_key),
                                                              .stay = read_number(table, stay_key),
                                                              .variables = last.variables});
        if (!table.find(seconds_key.key)) {
            stop.travel = is_first ? 0 : length(stop.at - last.at) / speed_;
        } else if (is_first) {
            diagnostics_.error(table.place(seconds_key.key),
                               "the walk starts at its first stop, so that takes no time",
                               "to wait there, write stay in place of seconds");
        }
        if (const auto variables = table.table("variables")) {
            for (const Entry& entry : variables->other_entries()) {
                read_variable(entry, *variables);
            }
        }
        stop.event = table.text("play").value_or("");
        const auto event = stop.event.empty() ? std::nullopt
                                              : look_up(stop.event, "event", scene_.events,
                                                        table.place("play"), Severity::error, diagnostics_);
        if (event && scene_.events[*event].looped) {
            diagnostics_.error(table.place("play"), fmt::format("event {} is a loop", in_quotes(stop.event)),
                               "name one that plays once");
        }
        table.reject_unknown_keys();
    }

    void add_crowd(TableReader table) {
        const Walk::Gathering crowd{.kind = table.required_text("kind", "pedestrian").value_or(""),
                                    .state = table.text("state").value_or(""),
                                    .at = read_place(table, origin()),
                                    .count = read_number(table, count_key),
                                    .radius = read_number(table, radius_key, axes_.metre)};
        const auto counts = [&](const auto& user) {
            return user.kind == crowd.kind && user.state.value_or(crowd.state) == crowd.state;
        };
        if (std::ranges::any_of(scene_.tallies, counts) || std::ranges::any_of(scene_.swarms, counts)) {
            walk.crowds.push_back(crowd);
        } else if (!crowd.kind.empty()) {
            diagnostics_.warning(table.place("kind"), "nothing in the scene counts this kind in this state",
                                 "give it the kind and state of one of the scene's crowds or swarms");
        }
        table.reject_unknown_keys();
    }

    const Scene& scene_;
    const Axes& axes_;
    Diagnostics& diagnostics_;
    double speed_;
    std::map<std::string, std::variant<const Shape*, const Emitter*>> places_;
    std::vector<std::string_view> short_names_;
};

}  // namespace

double Walk::length() const noexcept {
    return std::accumulate(stops.begin(), stops.end(), 0.0,
                           [](double sum, const Stop& stop) { return sum + stop.travel + stop.stay; });
}

bool is_walk(const std::filesystem::path& path) {
    return folded(path.extension().string()) == ".toml";
}

Walk read_walk(const std::filesystem::path& path, std::optional<std::string> text, const Scene& scene,
               Diagnostics& diagnostics) {
    const auto document = read_toml(path, text, diagnostics);
    if (!document) {
        return {};
    }
    TableReader top_level(*document, "", {}, diagnostics);
    const Walk walk = WalkReader(scene, top_level).walk;
    if (!diagnostics.has_errors() && (walk.length() < 1 || walk.length() > limits::script_seconds)) {
        diagnostics.error({},
                          fmt::format("the walk takes {:.6g} s, and must take from 1 to {}", walk.length(),
                                      limits::script_seconds),
                          "change the stay or seconds of a [[stop]]");
    }
    return diagnostics.has_errors() ? Walk{} : walk;
}

}  // namespace roomtone
