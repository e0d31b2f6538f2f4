#pragma once

#include <filesystem>
#include <map>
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
    using Listing = std::map<std::string, std::filesystem::path>;

    const Listing& listing_of(const std::filesystem::path& folder);

    std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace roomtone
