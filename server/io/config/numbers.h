#pragma once

#include <optional>
#include <span>

#include "core/model/parameter.h"
#include "io/config/table_reader.h"

namespace roomtone {

/// The number at `node`, if it is one within the parameter's range. Otherwise that is reported.
[[nodiscard]] std::optional<double> check_number(const toml::node& node, const Parameter& parameter,
                                                 const TableReader& owner);

/// The same for a list of exactly `count` numbers.
[[nodiscard]] std::optional<std::vector<double>> check_numbers(const toml::node& node, std::size_t count,
                                                               const Parameter& parameter,
                                                               const TableReader& owner);

/// The list at `node`, if it has `count` items. Otherwise that is reported.
[[nodiscard]] const toml::array* check_list(const toml::node& node, std::size_t count,
                                            const Parameter& parameter, const TableReader& owner);

/// The parameter's value in the table, or null. Its absence is reported if it has no default.
/// `count` is how many numbers it holds.
[[nodiscard]] const toml::node* find_value(TableReader& table, const Parameter& parameter,
                                           std::size_t count = 1);

/// The parameter's default in the game's units, or 0 if it has none.
[[nodiscard]] double default_of(const Parameter& parameter, std::size_t element, double metre) noexcept;

/// The parameter's number in the table, or else its default.
[[nodiscard]] double read_number(TableReader& table, const Parameter& parameter, double metre = 1);

}  // namespace roomtone
