#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bank/textures/texture.h"
#include "core/base/diagnostics.h"
#include "core/base/result.h"
#include "core/base/units.h"

namespace roomtone::bank {

/// Says which files a synthesised bank has, and which textures go into each.
struct Recipe {
    struct Stem {
        const Texture* texture = nullptr;
        double rms_db = 0;
    };

    struct File {
        std::string name;
        Seconds length{};
        std::vector<Stem> stems;  ///< Their channels follow one another.
    };

    std::vector<File> files;
};

[[nodiscard]] Recipe read_recipe(const std::filesystem::path& path, Diagnostics& diagnostics);

/// Writes the recipe's files into `folder`, as 16-bit WAV. The same recipe gives the same files.
Result<> synthesise(const Recipe& recipe, const std::filesystem::path& folder);

}  // namespace roomtone::bank
