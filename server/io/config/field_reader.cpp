#include "io/config/field_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"

namespace roomtone {
namespace {

constexpr std::string_view curve_form =
    "write a curve as { height = [[20, 0], [60, 1]] }: a signal, and [value, result] pairs";

/// Empty if they are at fault.
std::vector<Curve::Point> read_points(const Entry& curve, const Parameter& parameter,
                                      const TableReader& owner) {
    const toml::array* const list = curve.node->as_array();
    const auto is_pair = [](const toml::node& item) {
        return item.is_array() && item.as_array()->size() == 2;
    };
    if (!list || list->empty() || !std::ranges::all_of(*list, is_pair)) {
        owner.diagnostics().error(
            place_of(*curve.node),
            fmt::format("{} has a curve that is not a list of pairs", owner.path_of(parameter.key)),
            std::string(curve_form));
        return {};
    }
    const Parameter any_value{parameter.key, Unit::number, -limits::magnitude, limits::magnitude};
    std::vector<Curve::Point> points;
    for (const toml::node& item : *list) {
        const auto value = check_number(item.as_array()->front(), any_value, owner);
        const auto result = check_number(item.as_array()->back(), parameter, owner);
        if (value && result) {
            points.push_back({*value, *result});
        }
    }
    if (!std::ranges::is_sorted(points, {}, &Curve::Point::value)) {
        owner.diagnostics().error(
            place_of(*list),
            fmt::format("{} has a curve whose points are out of order", owner.path_of(parameter.key)),
            fmt::format("put them in rising order of {}", printable(curve.name)));
        return {};
    }
    return points;
}

}  // namespace

void FieldReader::read_value(TableReader& table, const Parameter& parameter, double& value) const {
    value = read_number(table, parameter, metre_);
}

void FieldReader::read_value(TableReader& table, const Parameter& parameter, Control& value) const {
    value = control(find_value(table, parameter), parameter, 0, table);
}

void FieldReader::read_value(TableReader& table, const Parameter& parameter,
                             std::span<Control> values) const {
    const toml::node* const node = find_value(table, parameter, values.size());
    if (node && parameter.may_be_single && !node->is_array()) {
        values[0] = values[1] = control(node, parameter, 0, table);
        return;
    }
    const toml::array* const list = node ? check_list(*node, values.size(), parameter, table) : nullptr;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = control(list ? list->get(i) : nullptr, parameter, i, table);
    }
    // Every pair is a range.
    if (values.size() == 2 && values[0].lowest() > values[1].highest()) {
        table.diagnostics().error(table.place(parameter.key),
                                  fmt::format("{} runs backwards", table.path_of(parameter.key)),
                                  "put the smaller number first");
    }
}

Range FieldReader::read_range(TableReader& table, const Parameter& parameter) {
    const auto no_curves = [&](const std::string& /*name*/, Place place) -> std::optional<SignalId> {
        table.diagnostics().error(place, fmt::format("{} cannot be a curve", table.path_of(parameter.key)),
                                  "write a number, or a range such as [20, 60]");
        return std::nullopt;
    };
    ControlPair range;
    FieldReader(1, no_curves).read_value(table, parameter, range);
    return {range[0].lowest(), range[1].highest()};
}

Control FieldReader::control(const toml::node* node, const Parameter& parameter, std::size_t element,
                             const TableReader& owner) const {
    const double fallback = default_of(parameter, element, metre_);
    if (!node) {
        return Control(fallback);
    }
    if (node->is_array() || (node->is_table() && node->as_table()->empty())) {
        owner.diagnostics().error(
            place_of(*node), fmt::format("{} needs a number or a curve here", owner.path_of(parameter.key)),
            std::string(curve_form));
        return Control(fallback);
    }
    if (!node->is_table()) {
        return Control(check_number(*node, parameter, owner).value_or(fallback));
    }
    std::vector<Curve> curves;
    for (const Entry& entry : dotted_entries_of(*node->as_table())) {
        const auto signal = find_signal_(entry.name, entry.place);
        if (std::vector<Curve::Point> points = read_points(entry, parameter, owner);
            signal && !points.empty()) {
            curves.push_back({*signal, std::move(points)});
        }
    }
    // A curve at fault stands as "anything", so that no further message follows from it.
    if (curves.empty()) {
        curves.push_back({{}, {{0, parameter.min}, {1, parameter.max}}});
    }
    return {std::move(curves), parameter.unit, parameter.min, parameter.max};
}

}  // namespace roomtone
