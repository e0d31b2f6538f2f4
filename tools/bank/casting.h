#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "bank/info.h"

/// Guesses from their names and lengths what a designer's sounds are for.
namespace roomtone::bank {

enum class Role : std::uint8_t {
    /// Heard wherever there is nothing else.
    background,
    nature,
    /// An open place of its own.
    area,
    interior,
    /// At one spot, as a fountain is.
    source,
    wind,
    rain,
    storm,
    voices,
};

enum class Hours : std::uint8_t { always, day, night };

struct FoundSound {
    std::filesystem::path file;  ///< From the sound folder.
    SoundInfo info;
};

/// One loop, or a set of clips.
struct Part {
    std::string name;
    /// The zone that it is heard in, if any. Takes, sides and hours of one recording share theirs.
    std::string place;
    Role role = Role::area;
    Hours hours = Hours::always;
    bool loops = true;
    /// One file, one folder, or several files.
    std::vector<std::string> paths;
    double lufs = 0;     ///< The mean of its files. Not finite if none could be measured.
    double peak_db = 0;  ///< The highest.
};

[[nodiscard]] bool has(std::span<const Part> parts, Role role);
/// Whether any is heard only by day, or only by night.
[[nodiscard]] bool has_hours(std::span<const Part> parts);

/// `unplayable` are the other sound files among them, whose folders cannot be named whole.
[[nodiscard]] std::vector<Part> cast(std::span<const FoundSound> sounds,
                                     std::span<const std::filesystem::path> unplayable);

}  // namespace roomtone::bank
