#pragma once

#include "core/model/scene.h"
#include "io/config/table_reader.h"

namespace roomtone {

/// The scene's next zone. Its reverbs, mixers and soundscapes must be there already.
[[nodiscard]] Zone read_zone(std::string name, TableReader& table, const Scene& scene);

/// The keys that the world has too.
void read_zone_settings(TableReader& table, const Scene& scene, Zone& zone);

}  // namespace roomtone
