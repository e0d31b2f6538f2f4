#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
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
        double lufs = 0;  ///< Of all its channels together.
    };

    struct File {
        std::string name;         ///< A path inside the bank's folder.
        Seconds length{};         ///< A loop's, or the most that a one-shot may have.
        std::vector<Stem> stems;  ///< Their channels follow one another.
    };

    std::uint64_t seed = 0;
    std::vector<File> files;  ///< Each variation is one.
};

[[nodiscard]] Recipe read_recipe(const std::filesystem::path& path, Diagnostics& diagnostics);

/// Writes the recipe's files into `folder`, as 16-bit WAV. The same recipe gives the same files.
Result<> synthesise(
    const Recipe& recipe, const std::filesystem::path& folder,
    const std::function<void(std::size_t)>& on_files_done = [](std::size_t) {});

}  // namespace roomtone::bank
