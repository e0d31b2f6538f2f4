#pragma once

#include "core/model/scene.h"
#include "io/config/table_reader.h"

namespace roomtone {

[[nodiscard]] Zone read_zone(std::string name, TableReader& table, const Axes& axes);

}  // namespace roomtone
