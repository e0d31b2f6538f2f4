#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace roomtone {

/// How many of each thing a file holds, by the names that `check` prints.
using Counts = std::vector<std::pair<std::string, std::size_t>>;

}  // namespace roomtone
