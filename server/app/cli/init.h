#pragma once

#include "app/cli/commands.h"

namespace roomtone::cli {

struct InitOptions {
    std::string folder = ".";
    /// Empty for those in `folder`.
    std::string sounds;
    std::string axes = "z-up";
};

/// Writes a first scene and a walk through it, for the sounds that there are or else for new ones.
Exit init(const InitOptions& options);

}  // namespace roomtone::cli
