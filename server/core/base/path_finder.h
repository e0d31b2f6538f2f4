#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace roomtone {

/// Finds files by paths that were typed on Windows, where case and the kind of slash do not matter.
/// It remembers the folders that it has listed, so keep one only for a single job.
class PathFinder {
public:
    /// The path on disk. An exact match wins. If nothing matches, it is the path as typed.
    [[nodiscard]] std::filesystem::path find(const std::filesystem::path& root, const std::string& typed);

private:
    /// A folder's entries, by their folded names.
    using Listing = std::multimap<std::string, std::filesystem::path>;

    /// Folders that differ only in case are all tried, as mods unpacked over each other leave such.
    std::optional<std::filesystem::path> search(const std::filesystem::path& folder,
                                                std::filesystem::path::iterator part,
                                                std::filesystem::path::iterator end);
    const Listing& listing_of(const std::filesystem::path& folder);

    std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace roomtone
