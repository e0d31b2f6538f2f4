#pragma once

#include <span>

#include "core/model/space.h"

namespace roomtone {

/// Each space's share of a place with this width and height. They sum to 1 within the range of any
/// space, and fall to 0 beyond them all.
void weigh_spaces(std::span<const Space> spaces, double width, double height, double ambiguity,
                  std::span<double> weights) noexcept;

}  // namespace roomtone
