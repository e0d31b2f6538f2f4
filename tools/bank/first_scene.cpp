#include "bank/first_scene.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "bank/first_walk.h"
#include "bank/names.h"
#include "io/config/key_path.h"

namespace roomtone::bank {
namespace {

constexpr std::string_view scene_head =
    R"(# A Roomtone scene: what the world sounds like. Save this file, or a sound, and the change is heard at once.
#
#   roomtone serve scene.toml                plays it
#   roomtone ctl panel                       prints a link to tune it in a browser
#   roomtone render scene.toml -o walk.wav   writes the walk to a file
#
# Lengths are in the game's units, and times in seconds. `roomtone parameters` lists every number.
format = 1

[world]
axes = "{}"  # z-up, unity, godot, unreal or source. Positions are not converted when this changes.
sounds = {}

# With no game, the listener takes this walk over and over. Without this table, it waits for a game.
[alone]
script = "walk.toml"

# A mix group of every sound. The game sets its slider from the player's settings.
[group.all]
path = ""
slider = "ambience"
)";

constexpr std::string_view hour_signal = R"(
# A variable that the game sends. A curve such as { "var.hour" = [[5, 0], [7, 1]] } goes from 0 at 5:00
# to 1 at 7:00, and any number of a sound may be one.
[signal."var.hour"]
default = 12
wrap = 24
)";
constexpr std::string_view rain_signal = R"(
# From 0 to 1. However suddenly the game changes it, it takes these seconds.
[signal."var.rain"]
rise = 3
fall = 6
)";
constexpr std::string_view gust_signal = R"(
# It wanders by itself.
[signal.gusts]
default = 0.7
drift = 0.3
drift_time = 6
)";

constexpr std::string_view room = R"(
# A room. Its walls turn down and muffle whatever is on their other side.
[zone.{0}]
box = {{ center = {1}, size = {2} }}
interior_volume = 0  # its own beds, heard from outside, at any distance
exterior_volume = 0.4  # all else, heard from inside
exterior_lpf = 0.15
interior_time = 1.5
exterior_time = 1.5
reverb = "{0}"

[reverb.{0}]
decay = 0.7
level_db = -9
)";

constexpr std::string_view open_place = R"(
# An open place, whose border is as wide as its blend. Its branch takes most of the mix from those below.
[zone.{0}]
sphere = {{ center = {1}, radius = {2:g} }}
blend = {3:g}

[[branch]]
name = "{0}"
share = {{ "zone.{0}" = [[0, 0], [1, 0.9]] }}
)";

double target_lufs(const Part& part) {
    if (!part.loops) {
        // A scatter's clips are heard from a distance.
        return part.role == Role::voices || part.role == Role::storm ? -24 : -19;
    }
    if (part.role == Role::wind) {
        return -35;
    }
    return part.role == Role::interior ? -25 : -28;
}

std::string curves_of(const Part& part) {
    std::vector<std::string_view> curves;
    if (part.hours != Hours::always) {
        curves.emplace_back(part.hours == Hours::day ? R"("var.hour" = [[5, 0], [7, 1], [19, 1], [21, 0]])"
                                                     : R"("var.hour" = [[5, 1], [7, 0], [19, 0], [21, 1]])");
    }
    for (const auto& [role, curve] : {std::pair{Role::wind, "gusts = [[0, 0], [1, 1]]"},
                                      {Role::rain, R"("var.rain" = [[0, 0], [0.7, 1]])"},
                                      {Role::storm, R"("var.rain" = [[0.6, 0], [1, 1]])"}}) {
        if (part.role == role) {
            curves.emplace_back(curve);
        }
    }
    return curves.empty() ? "" : fmt::format("when = {{ {} }}\n", fmt::join(curves, ", "));
}

class Author {
public:
    Author(std::span<const Part> parts, const Axes& axes) : parts_(parts), axes_(axes) {
        for (const Part& part : parts) {
            taken_.insert({part.name, part.place});
        }
    }

    FirstScene write(const std::string& sounds) {
        std::string scene = fmt::format(scene_head, axes_.name, toml_string(sounds));
        scene += has_hours(parts_) ? hour_signal : "";
        scene += has(parts_, Role::rain) || has(parts_, Role::storm) ? rain_signal : "";
        scene += has(parts_, Role::wind) ? gust_signal : "";
        lay_out_places();
        std::ranges::for_each(parts_, [this](const Part& part) { add_sound(part); });
        return {scene + (places_.empty() ? "" : "\n# ---- Places ----\n") + places_ +
                    "\n# ---- Sounds ----\n" + sounds_,
                write_first_walk(parts_, route_, axes_)};
    }

private:
    /// The middle of the street's next stretch.
    double claim_street(const std::string& name, double metres) {
        route_.push_back(name);
        street_ += metres;
        return street_ - metres / 2;
    }

    void add_open_place(const std::string& name) {
        places_ += fmt::format(open_place, name, written(axes_, {0, claim_street(name, 40), 0}),
                               15 * axes_.metre, 10 * axes_.metre);
        has_branches_ = true;
    }

    void lay_out_places() {
        std::set<std::string> laid_out;
        for (const Part& part : parts_) {
            if (part.loops && part.role == Role::interior && laid_out.insert(part.place).second) {
                places_ +=
                    fmt::format(room, part.place, written(axes_, {10, claim_street(part.place, 16), 2}),
                                written(axes_, {10, 8, 4}, true));
            } else if (part.loops && part.role == Role::source) {
                spots_[part.name] = written(axes_, {-4, claim_street(part.name, 16), 1});
            }
        }
        for (const Part& part : parts_) {
            if (part.loops && part.role == Role::area && laid_out.insert(part.place).second) {
                add_open_place(part.place);
            }
        }
        const auto is_bed = [](Role role) {
            return [role](const Part& part) { return part.loops && part.role == role; };
        };
        if (std::ranges::any_of(parts_, is_bed(Role::background)) &&
            std::ranges::any_of(parts_, is_bed(Role::nature))) {
            add_open_place(park_ = claim_name(taken_.contains("park") ? "green" : "park", "", taken_));
        }
        if (has_branches_) {
            rest_ = claim_name("elsewhere", "", taken_);
            places_ +=
                fmt::format("\n# With no share, it takes what is left.\n[[branch]]\nname = \"{}\"\n", rest_);
        }
    }

    /// Beds that are heard together share their role's loudness.
    [[nodiscard]] std::string level_of(const Part& part) const {
        if (!std::isfinite(part.lufs)) {
            return "";
        }
        const auto together = std::ranges::count_if(parts_, [&](const Part& other) {
            return other.loops && other.role == part.role && other.hours == part.hours &&
                   other.place == part.place;
        });
        const double shared =
            part.loops && part.role != Role::source ? 10 * std::log10(static_cast<double>(together)) : 0;
        const double gain = std::min({target_lufs(part) - shared - part.lufs, -3 - part.peak_db, 24.0});
        return fmt::format("gain_db = {}  # from {:.0f} LUFS\n", std::lround(gain), part.lufs);
    }

    [[nodiscard]] std::string home_of(const Part& part) const {
        if (part.role == Role::interior && !part.place.empty()) {
            return fmt::format("zone = \"{}\"\n", part.place);
        }
        std::string branch = part.role == Role::nature ? park_ : "";
        if (part.loops && part.role != Role::nature && part.role <= Role::area) {
            branch = part.role == Role::area ? part.place : rest_;
        }
        return branch.empty() ? "" : fmt::format("branch = \"{}\"\n", branch);
    }

    [[nodiscard]] std::string range(std::string_view key, double least, double most) const {
        return fmt::format("{} = [{:g}, {:g}]\n", key, least * axes_.metre, most * axes_.metre);
    }

    /// The first of each kind says what that kind is.
    void add_table(const std::string& kind, std::string_view meaning, const Part& part,
                   const std::string& own_keys) {
        std::vector<std::string> paths(part.paths.size());
        std::ranges::transform(part.paths, paths.begin(), toml_string);
        sounds_ +=
            fmt::format("\n{}[{}.{}]\n{} = {}\n{}{}{}{}",
                        explained_.insert(kind).second ? fmt::format("# {}\n", meaning) : "", kind, part.name,
                        part.loops ? "file" : "clips",
                        paths.size() == 1 ? paths.front() : fmt::format("[{}]", fmt::join(paths, ", ")),
                        home_of(part), level_of(part), curves_of(part), own_keys);
    }

    void add_sound(const Part& part) {
        const std::string variety = "vary_db = 3\nvary_pitch = 0.05\n";
        if (part.loops && part.role == Role::source) {
            add_table(
                "emitter",
                "An emitter is a loop at a place: full inside the first distance, silent past the second.",
                part, fmt::format("position = {}\n{}", spots_.at(part.name), range("falloff", 3, 20)));
        } else if (part.loops) {
            add_table("bed", "A bed is a loop all around the listener. Ends that do not match are mended.",
                      part, "");
        } else if (part.role == Role::voices) {
            add_table("swarm",
                      "A swarm is a crowd made of single voices, wherever the game says that its people are.",
                      part, "kind = \"pedestrian\"\nrate = 0.15  # calls by each in a second\n" + variety);
        } else {
            const std::string distance =
                part.place.empty() ? range("distance", 5, 15) : range("distance", 2, 4);
            add_table("scatter",
                      "A scatter plays one of its clips now and then, somewhere around the listener.", part,
                      part.role == Role::storm ? "every = [6, 14]\n" + range("distance", 300, 800) +
                                                     range("falloff", 800, 5'000) + variety
                                               : spacing_of(part) + distance + variety);
        }
    }

    /// Many sets of clips must not make a din.
    [[nodiscard]] std::string spacing_of(const Part& part) const {
        const auto sets = std::ranges::count_if(parts_, [&](const Part& other) {
            return !other.loops && other.role != Role::voices && other.role != Role::storm &&
                   other.hours == part.hours;
        });
        return fmt::format("every = [{}, {}]\n", sets, 4 * sets);
    }

    std::span<const Part> parts_;
    const Axes& axes_;
    std::set<std::string> taken_;
    std::set<std::string> explained_;
    std::string places_;
    std::string sounds_;
    /// The places, in the order of the street.
    std::vector<std::string> route_;
    /// Of the emitters.
    std::map<std::string, std::string> spots_;
    double street_ = 6;  ///< How many of its metres are taken.
    bool has_branches_ = false;
    /// Branches. Each is empty if there is none.
    std::string park_;
    std::string rest_;
};

}  // namespace

FirstScene write_first_scene(std::span<const Part> parts, const std::string& sounds, const Axes& axes) {
    return Author(parts, axes).write(sounds);
}

}  // namespace roomtone::bank
