#pragma once

#include "app/control/stage_manager.h"

namespace roomtone {

namespace v1 {
class Explanations;
}

/// Each factor of the gain of the sound that has this path, and what keeps it silent if anything does.
/// `world` has the snapshot and the variables.
void explain(const std::string& path, const PreparedScene& prepared, const Report& report,
             const StageManager& world, v1::Explanations& out);

}  // namespace roomtone
