#include "bank/first_walk.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace roomtone::bank {
namespace {

constexpr std::size_t most_visited = 12;
constexpr double ear_height = 1.7;

constexpr std::string_view walk_head =
    R"(# A walk through scene.toml, which stands in for a game. The listener goes straight from stop to stop.
#
#   at          a zone or an emitter by its name, or a position; default: where the listener is
#   seconds     the time to get there; default: at a walking pace
#   variables   what they have become on arrival
#   stay        the time spent there
)";

}  // namespace

std::string written(const Axes& axes, Vec3 metres, bool is_size) {
    const auto& [right, forward, up] = axes.world;
    const Vec3 point = (right * metres.x + forward * metres.y + up * metres.z) * axes.metre;
    // Adding 0 turns -0 into 0.
    const auto tidy = [&](double value) {
        return std::round(100 * (is_size ? std::abs(value) : value)) / 100 + 0.0;
    };
    return fmt::format("[{}, {}, {}]", tidy(point.x), tidy(point.y), tidy(point.z));
}

std::string write_first_walk(std::span<const Part> parts, std::span<const std::string> route,
                             const Axes& axes) {
    const std::string start = written(axes, {0, 0, ear_height});
    std::string text =
        fmt::format("{}\n[[stop]]\nat = {}\nstay = {}\n", walk_head, start, route.empty() ? 15 : 5);
    for (const std::string& name : route.first(std::min(route.size(), most_visited))) {
        text += fmt::format("\n[[stop]]\nat = \"{}\"\nseconds = 7\nstay = 5\n", name);
    }
    std::vector<std::string_view> again;
    if (has_hours(parts)) {
        text += "\n# Night falls.\n[[stop]]\nseconds = 8\nvariables = { hour = 23 }\nstay = 5\n";
        again.emplace_back("hour = 36");
    }
    if (has(parts, Role::rain) || has(parts, Role::storm)) {
        text += "\n# The rain comes.\n[[stop]]\nseconds = 6\nvariables = { rain = 1 }\nstay = 8\n";
        again.emplace_back("rain = 0");
    }
    if (!route.empty() || !again.empty()) {
        text += fmt::format("\n# Back to how it began{}.\n[[stop]]\nat = {}\nseconds = 15\n",
                            has_hours(parts) ? ", at noon on the next day" : "", start);
        text += again.empty() ? "" : fmt::format("variables = {{ {} }}\n", fmt::join(again, ", "));
    }
    if (has(parts, Role::voices)) {
        text +=
            fmt::format("\n# People who stand about.\n[[crowd]]\nkind = \"pedestrian\"\nat = {}\ncount = 8\n",
                        written(axes, {-3, 6, ear_height}));
    }
    return text;
}

}  // namespace roomtone::bank
