#include "core/model/material.h"

namespace roomtone {

std::vector<Material> built_in_materials() {
    return {
        {},
        {"asphalt", {0.03, 0.05, 0.08}},
        {"brick", {0.03, 0.04, 0.07}},
        {"carpet", {0.08, 0.35, 0.65}},
        {"concrete", {0.02, 0.03, 0.05}},
        {"foliage", {0.10, 0.30, 0.60}, 0.15},
        {"glass", {0.18, 0.05, 0.03}},
        {"grass", {0.11, 0.50, 0.80}},
        {"metal", {0.08, 0.04, 0.04}},
        {"plaster", {0.12, 0.05, 0.05}},
        {"rock", {0.03, 0.05, 0.08}},
        {"sand", {0.15, 0.45, 0.70}},
        {"snow", {0.40, 0.85, 0.95}},
        {"soil", {0.15, 0.35, 0.55}},
        {"stone", {0.02, 0.03, 0.04}},
        {"water", {0.01, 0.015, 0.03}},
        {"wood", {0.15, 0.10, 0.10}},
    };
}

}  // namespace roomtone
