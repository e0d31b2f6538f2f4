#pragma once

#include <string>
#include <vector>

#include "core/base/units.h"
#include "core/model/parameter.h"

namespace roomtone {

/// What a ray can hit.
struct Material {
    std::string name;
    /// The share of power that a reflection loses.
    Bands<double> absorption{0.1, 0.1, 0.1};
    double solidity = 1;
};

inline constexpr Parameter absorption_parameter{
    "absorption",
    Unit::number,
    0,
    1,
    {0.1},
    "The share of power lost in a reflection: one number, or [low, mid, high]."};

inline constexpr auto material_fields = std::to_array<Field<Material>>({
    {&Material::solidity,
     {"solidity", Unit::number, 0, 1, {1}, "How far it counts as a wall or roof. Foliage hardly does."}},
});

/// The first has no name, and stands for any material that the scene does not know.
[[nodiscard]] std::vector<Material> built_in_materials();

}  // namespace roomtone
