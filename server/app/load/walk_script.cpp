#include "app/load/walk_script.h"

#include <numbers>

#include <fmt/format.h>

#include "core/model/scene.h"
#include "io/config/key_path.h"

namespace roomtone {
namespace {

constexpr double snapshots_a_second = 20;
constexpr double seconds_to_turn = 1;
/// More members than this share these places.
constexpr double places_in_a_crowd = 16;

std::string json(Vec3 vector) {
    return fmt::format(R"({{"x":{},"y":{},"z":{}}})", vector.x, vector.y, vector.z);
}

/// Spread evenly over a disc, as a sunflower's seeds are. Text is quoted alike in TOML and JSON.
std::string json(const Walk::Gathering& crowd, const Orientation& world) {
    const auto places = static_cast<int>(std::clamp(std::ceil(crowd.count), 1.0, places_in_a_crowd));
    std::vector<double> offsets;
    for (int i = 0; i < places; ++i) {
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        const Vec3 offset = (world.right * std::cos(angle) + world.forward * std::sin(angle)) *
                            (crowd.radius * std::sqrt((i + 0.5) / places));
        offsets.insert(offsets.end(), {offset.x, offset.y, offset.z});
    }
    return fmt::format(R"({{"kind":{},"state":{},"origin":{},"offsets":[{:.3g}],"counts":[{:.4g}]}})",
                       toml_string(crowd.kind), toml_string(crowd.state), json(crowd.at),
                       fmt::join(offsets, ","), fmt::join(std::vector(places, crowd.count / places), ","));
}

class Walker {
public:
    Walker(const Walk& walk, const Orientation& world) : world_(world) {
        for (const Walk::Gathering& crowd : walk.crowds) {
            populations_ += populations_.empty() ? "" : ",";
            populations_ += json(crowd, world);
        }
        for (const auto& [name, value] : walk.stops.front().variables) {
            keys_.push_back(toml_string(name));
        }
    }

    [[nodiscard]] bool is_too_long() const noexcept { return script.size() > limits::scene_bytes; }

    void go(const Walk::Stop& from, const Walk::Stop& to) {
        const Vec3 way = world_.local(to.at - from.at);
        const double heading = heading_;
        const double turn = std::hypot(way.x, way.y) > 1e-6
                                ? std::remainder(std::atan2(way.x, way.y) - heading, 2 * std::numbers::pi)
                                : 0;
        const auto steps = static_cast<int>(std::max(std::ceil(to.travel * snapshots_a_second), 1.0));
        for (int step = 1; step <= steps && !is_too_long(); ++step) {
            const double share = static_cast<double>(step) / steps;
            const double turned = std::min(share * std::max(to.travel / seconds_to_turn, 1.0), 1.0);
            heading_ = heading + turn * turned;
            add_snapshot(time_ + to.travel * share, from, to, share);
        }
        time_ += to.travel;
        if (!to.event.empty()) {
            script += fmt::format(R"({{"at":{},"play":{{"event":{}}}}})"
                                  "\n",
                                  time_, toml_string(to.event));
        }
        time_ += to.stay;
    }

    /// So that the script is as long as the walk.
    void finish(const Walk::Stop& last) { add_snapshot(time_, last, last, 1); }

    std::string script;

private:
    void add_snapshot(double time, const Walk::Stop& from, const Walk::Stop& to, double share) {
        std::vector<std::string> variables;
        variables.reserve(keys_.size());
        for (const auto& [name, value] : to.variables) {
            variables.push_back(fmt::format("{}:{}", keys_[variables.size()],
                                            std::lerp(from.variables.at(name), value, share)));
        }
        script += fmt::format(
            R"({{"at":{},"snapshot":{{"listener":{{"position":{},"forward":{}}},"variables":{{{}}},"populations":[{}]}}}})"
            "\n",
            time, json(from.at + (to.at - from.at) * share),
            json(world_.right * std::sin(heading_) + world_.forward * std::cos(heading_)),
            fmt::join(variables, ","), populations_);
    }

    Orientation world_;
    std::string populations_;
    std::vector<std::string> keys_;
    double time_ = 0;
    double heading_ = 0;  ///< In radians, to the right of the world's forward.
};

}  // namespace

std::string script_of(const Walk& walk, const Axes& axes, Diagnostics& diagnostics) {
    if (walk.stops.empty()) {
        return {};
    }
    Walker walker(walk, axes.world);
    const Walk::Stop* last = walk.stops.data();
    for (const Walk::Stop& stop : walk.stops) {
        walker.go(*std::exchange(last, &stop), stop);
    }
    walker.finish(*last);
    if (walker.is_too_long()) {
        diagnostics.error({},
                          fmt::format("the walk's snapshots are over the limit of {} MiB",
                                      limits::scene_bytes / limits::mebibyte),
                          "spend less time between stops, or have fewer crowds; a stay costs nothing");
        return {};
    }
    return std::move(walker.script);
}

std::vector<wire::ScriptLine> read_script_or_walk(const std::filesystem::path& path, const Scene& scene,
                                                  Diagnostics& diagnostics) {
    if (!is_walk(path)) {
        return wire::read_script(path, diagnostics);
    }
    const Walk walk = read_walk(path, std::nullopt, scene, diagnostics);
    return wire::read_script_text(script_of(walk, scene.world.axes, diagnostics), 0, diagnostics);
}

}  // namespace roomtone
