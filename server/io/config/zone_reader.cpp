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

constexpr Parameter rotation{"rotation", Unit::degrees, -360, 360, {0}};

Vec3 read_point(TableReader& table, const Parameter& parameter, const Axes& axes) {
    const toml::node* const node = find_value(table, parameter, 3);
    const auto numbers = node ? check_numbers(*node, 3, parameter, table) : std::nullopt;
    return numbers ? axes.up_last({(*numbers)[0], (*numbers)[1], (*numbers)[2]}) : Vec3{};
}

Shape read_sphere(TableReader& table, const Axes& axes) {
    return Sphere{read_point(table, coordinate("center"), axes), read_number(table, extent("radius"))};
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
    // A positive turn about the up axis takes x to y, or z to x where y is up, in either handedness.
    const double angle =
        read_number(table, rotation) * std::numbers::pi / 180 * (axes.world.up.y == 1 ? -1 : 1);
    Prism box{.bottom = centre.z - half.z, .top = centre.z + half.z};
    for (const auto& [x, y] :
         {std::pair{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}}) {
        box.outline.push_back({centre.x + x * std::cos(angle) - y * std::sin(angle),
                               centre.y + x * std::sin(angle) + y * std::cos(angle)});
    }
    return box;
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
    return prism;
}

struct ShapeKind {
    std::string_view key;
    Shape (*read)(TableReader&, const Axes&);
};

constexpr std::array<ShapeKind, 3> shape_kinds{
    {{"sphere", read_sphere}, {"box", read_box}, {"prism", read_prism}}};

/// A floor and a ceiling are borders too, which is easy to forget with a wide blend.
void warn_if_never_full(const Zone& zone, const TableReader& table) {
    const Prism* const prism = std::get_if<Prism>(&zone.shape);
    const double height = prism ? prism->top - prism->bottom : 2 * std::get<Sphere>(zone.shape).radius;
    if (height < zone.blend) {
        table.diagnostics().warning(
            table.place("blend"),
            fmt::format("{} is not as tall as its blend is wide, so it never reaches 1", table.path()),
            "extend it by half the blend, above and below where the listener goes");
    }
}

}  // namespace

Zone read_zone(std::string name, TableReader& table, const Axes& axes) {
    const std::size_t messages_before = table.diagnostics().count();
    Zone zone{.name = std::move(name)};
    FieldReader(axes.metre).read(table, zone_fields, zone);
    std::size_t shapes = 0;
    for (const ShapeKind& kind : shape_kinds) {
        shapes += table.find(kind.key) ? 1 : 0;
        if (auto shape = table.table(kind.key)) {
            zone.shape = kind.read(*shape, axes);
            shape->reject_unknown_keys();
        }
    }
    if (shapes != 1) {
        table.diagnostics().error(
            table.place(), fmt::format("{} has {} shapes", table.path(), shapes),
            "give it one sphere, box or prism, such as sphere = { center = [0, 0, 0], radius = 10 }");
    }
    table.reject_unknown_keys();
    if (table.diagnostics().count() == messages_before) {
        warn_if_never_full(zone, table);
    }
    return zone;
}

}  // namespace roomtone
