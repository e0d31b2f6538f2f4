#include "io/config/zone_reader.h"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "io/config/field_reader.h"

namespace roomtone {
namespace {

constexpr Parameter coordinate(std::string_view key) {
    return {key, Unit::length, -limits::magnitude, limits::magnitude, {required}};
}

constexpr Parameter extent(std::string_view key) {
    return {key, Unit::length, 0, limits::magnitude, {required}};
}

constexpr std::array<std::string_view, 2> poses{"character", "camera"};
constexpr Parameter rotation{"rotation", Unit::degrees, -360, 360, {0}};

Vec3 read_point(TableReader& table, const Parameter& parameter, const Axes& axes) {
    const toml::node* const node = find_value(table, parameter, 3);
    const auto numbers = node ? check_numbers(*node, 3, parameter, table) : std::nullopt;
    return numbers ? axes.up_last({(*numbers)[0], (*numbers)[1], (*numbers)[2]}) : Vec3{};
}

Shape read_sphere(TableReader& table, const Axes& axes) {
    return Shape(Sphere{read_point(table, coordinate("center"), axes), read_number(table, extent("radius"))});
}

Shape read_box(TableReader& table, const Axes& axes) {
    Vec3 centre;
    Vec3 half;
    if (table.find("center") || table.find("size")) {
        centre = read_point(table, coordinate("center"), axes);
        half = read_point(table, extent("size"), axes) * 0.5;
    } else {
        const std::size_t messages_before = table.diagnostics().count();
        const Vec3 min = read_point(table, coordinate("min"), axes);
        half = (read_point(table, coordinate("max"), axes) - min) * 0.5;
        centre = min + half;
        if (std::min({half.x, half.y, half.z}) < 0 && table.diagnostics().count() == messages_before) {
            table.diagnostics().error(table.place("max"), fmt::format("{} is inside out", table.path()),
                                      "make each number of max at least that of min");
        }
    }
    return Shape(box_prism(centre, half * 2, read_number(table, rotation), axes));
}

Shape read_prism(TableReader& table, const Axes& /*axes*/) {
    constexpr std::string_view example = "[[0, 0], [10, 0], [0, 10]]";
    Prism prism{
        .bottom = read_number(
            table, {"bottom", Unit::length, -limits::magnitude, limits::magnitude, {-limits::magnitude}}),
        .top = read_number(
            table, {"top", Unit::length, -limits::magnitude, limits::magnitude, {limits::magnitude}})};
    if (prism.top < prism.bottom) {
        table.diagnostics().error(table.place("top"),
                                  fmt::format("{} has its top below its bottom", table.path()), "swap them");
    }
    const toml::node* const points = table.require("points", example);
    if (points && points->is_array() && points->as_array()->size() >= 3) {
        for (const toml::node& point : *points->as_array()) {
            if (const auto numbers = check_numbers(point, 2, coordinate("points"), table)) {
                prism.outline.push_back({numbers->front(), numbers->back()});
            }
        }
    } else if (points) {
        table.diagnostics().error(place_of(*points),
                                  fmt::format("{} needs three or more corners", table.path_of("points")),
                                  fmt::format("write it like {}", example));
    }
    return prism.outline.empty() ? Shape(Sphere{}) : Shape(std::move(prism));
}

struct ShapeKind {
    std::string_view key;
    Shape (*read)(TableReader&, const Axes&);
};

constexpr std::array<ShapeKind, 3> shape_kinds{
    {{"sphere", read_sphere}, {"box", read_box}, {"prism", read_prism}}};

/// A floor and a ceiling are borders too, which is easy to forget with a wide blend.
void warn_if_never_full(const Zone& zone, const TableReader& table) {
    if (zone.shape && zone.shape->bounds().max.z - zone.shape->bounds().min.z < zone.blend) {
        table.diagnostics().warning(
            table.place("blend"),
            fmt::format("{} is not as tall as its blend is wide, so it never reaches 1", table.path()),
            "extend it by half the blend, above and below where the listener goes");
    }
}

void read_positions(TableReader& table, Positions& positions) {
    const toml::node* const node = table.find("positions");
    if (!node) {
        return;
    }
    if (!node->is_array() || node->as_array()->size() > positions.size()) {
        table.diagnostics().error(
            place_of(*node),
            fmt::format("{} must be a list of at most {} points", table.path_of("positions"),
                        positions.size()),
            "write it like [[12, 40, 1], [], [3, 4, 1]], with [] for a position that is not set");
        return;
    }
    for (std::size_t slot = 0; slot < node->as_array()->size(); ++slot) {
        const toml::node& item = (*node->as_array())[slot];
        if (item.is_array() && item.as_array()->empty()) {
            continue;
        }
        if (const auto numbers = check_numbers(item, 3, coordinate("positions"), table)) {
            positions[slot] = Vec3{(*numbers)[0], (*numbers)[1], (*numbers)[2]};
        }
    }
}

}  // namespace

void read_zone_settings(TableReader& table, const Scene& scene, Zone& zone) {
    FieldReader(1).read(table, wall_fields, zone);
    zone.reverb = table.name("reverb", scene.reverbs);
    zone.mixer = table.name("mixer", scene.desk.mixers);
    zone.soundscape = table.name("soundscape", scene.soundscapes);
    read_positions(table, zone.positions);
}

Zone read_zone(std::string name, TableReader& table, const Scene& scene) {
    const Axes& axes = scene.world.axes;
    const std::size_t messages_before = table.diagnostics().count();
    Zone zone{.name = std::move(name),
              .enabled = table.flag("enabled").value_or(true),
              .follows_camera = table.choice("follows", poses) == 1,
              .kind = next_id<ZoneId>(scene.zones)};
    read_zone_settings(table, scene, zone);
    table.accept("signals");  // They are read once there are signals to name.
    FieldReader(axes.metre).read(table, zone_fields, zone);
    std::size_t shapes = 0;
    for (const ShapeKind& kind : shape_kinds) {
        shapes += table.find(kind.key) ? 1 : 0;
        if (auto shape = table.table(kind.key)) {
            zone.shape = kind.read(*shape, axes);
            shape->reject_unknown_keys();
        }
    }
    if (shapes > 1 || (shapes == 0 && zone.enabled)) {
        table.diagnostics().error(table.place(), fmt::format("{} has {} shapes", table.path(), shapes),
                                  "give it one sphere, box or prism, such as sphere = { center = [0, 0, 0], "
                                  "radius = 10 }; or set enabled = false, for the game to place it");
    }
    table.reject_unknown_keys();
    if (table.diagnostics().count() == messages_before) {
        warn_if_never_full(zone, table);
    }
    return zone;
}

}  // namespace roomtone
