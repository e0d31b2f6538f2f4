#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/vec3.h"

namespace roomtone {

struct Scene;

/// A designer's route through a scene, with its names turned into places. Times are in seconds.
struct Walk {
    struct Stop {
        Vec3 at;
        double travel = 0;  ///< From the stop before.
        double stay = 0;
        /// On arrival. Every stop has all that the walk ever sets.
        std::map<std::string, double> variables;
        std::string event;
    };

    struct Gathering {
        std::string kind;
        std::string state;
        Vec3 at;
        double count = 0;
        double radius = 0;
    };

    std::vector<Stop> stops;
    std::vector<Gathering> crowds;

    [[nodiscard]] double length() const noexcept;
};

/// By its name: a walk is TOML, and a script is not.
[[nodiscard]] bool is_walk(const std::filesystem::path& path);

/// The file is read unless `text` has it already. With an error, the walk has no stops.
[[nodiscard]] Walk read_walk(const std::filesystem::path& path, std::optional<std::string> text,
                             const Scene& scene, Diagnostics& diagnostics);

}  // namespace roomtone
