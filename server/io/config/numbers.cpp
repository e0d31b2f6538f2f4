#include "io/config/numbers.h"

#include <array>

#include <fmt/core.h>

namespace roomtone {
namespace {

constexpr std::array<std::string_view, 4> example_with{"", "10", "[2, 30]", "[12, 40, 1]"};

}  // namespace

std::optional<double> check_number(const toml::node& node, const Parameter& parameter,
                                   const TableReader& owner) {
    if (!node.is_number()) {
        owner.diagnostics().error(place_of(node),
                                  fmt::format("{} needs a number here", owner.path_of(parameter.key)),
                                  "write one number, with no quotes or unit");
        return std::nullopt;
    }
    const double value =
        node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    if (value >= parameter.min && value <= parameter.max) {
        return value;
    }
    owner.diagnostics().error(place_of(node),
                              fmt::format("{} cannot be {}", owner.path_of(parameter.key), value),
                              fmt::format("use a number from {:g} to {:g}", parameter.min, parameter.max));
    return std::nullopt;
}

const toml::array* check_list(const toml::node& node, std::size_t count, const Parameter& parameter,
                              const TableReader& owner) {
    if (node.is_array() && node.as_array()->size() == count) {
        return node.as_array();
    }
    owner.diagnostics().error(
        place_of(node),
        fmt::format("{} needs a list of {} numbers here", owner.path_of(parameter.key), count),
        fmt::format("write it like {}", example_with.at(count)));
    return nullptr;
}

std::optional<std::vector<double>> check_numbers(const toml::node& node, std::size_t count,
                                                 const Parameter& parameter, const TableReader& owner) {
    const toml::array* const list = check_list(node, count, parameter, owner);
    std::vector<double> numbers;
    for (std::size_t i = 0; list && i < count; ++i) {
        if (const auto number = check_number((*list)[i], parameter, owner)) {
            numbers.push_back(*number);
        }
    }
    return numbers.size() == count ? std::optional(numbers) : std::nullopt;
}

const toml::node* find_value(TableReader& table, const Parameter& parameter, std::size_t count) {
    return parameter.defaults[0] == required ? table.require(parameter.key, example_with.at(count))
                                             : table.find(parameter.key);
}

double default_of(const Parameter& parameter, std::size_t element, double metre) noexcept {
    const double value = parameter.defaults[element];
    return value == required ? 0 : value * (parameter.unit == Unit::length ? metre : 1);
}

double read_number(TableReader& table, const Parameter& parameter, double metre) {
    const toml::node* const node = find_value(table, parameter);
    const auto number = node ? check_number(*node, parameter, table) : std::nullopt;
    return number.value_or(default_of(parameter, 0, metre));
}

}  // namespace roomtone
