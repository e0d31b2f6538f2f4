#pragma once

#include <array>
#include <limits>
#include <string_view>
#include <variant>

#include "core/base/limits.h"
#include "core/model/control.h"

namespace roomtone {

using ControlPair = std::array<Control, 2>;
using ControlTriple = std::array<Control, 3>;

/// As a default: the scene must give this value.
inline constexpr double required = std::numeric_limits<double>::infinity();

/// All that is known about one numeric key of a scene. Reading, checking and the reference page
/// come from these.
struct Parameter {
    std::string_view key;
    Unit unit = Unit::number;
    double min = 0;
    double max = 0;
    /// One for each element. Lengths are in metres here, and scaled to the game's units.
    std::array<double, 3> defaults{};
    std::string_view help;
    /// For a range: one value may stand for both its ends.
    bool may_be_single = false;
};

/// A parameter, and where it is kept. Only controls may be curves.
template <typename Owner>
struct Field {
    std::variant<double Owner::*, Control Owner::*, ControlPair Owner::*, ControlTriple Owner::*> member;
    Parameter parameter;
};

/// Gives each plain number its default. None of them may be a length, unless it defaults to 0.
template <typename Owner, std::size_t count>
[[nodiscard]] Owner with_defaults(const std::array<Field<Owner>, count>& fields, Owner owner = {}) {
    for (const auto& [member, parameter] : fields) {
        if (const auto* const number = std::get_if<double Owner::*>(&member)) {
            owner.** number = parameter.defaults[0];
        }
    }
    return owner;
}

}  // namespace roomtone
