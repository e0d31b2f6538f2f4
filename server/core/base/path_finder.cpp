#include "core/base/path_finder.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"

namespace roomtone {
namespace fs = std::filesystem;

fs::path PathFinder::find(const fs::path& root, const std::string& typed) {
    const fs::path relative = portable_path(typed);
    std::error_code error;
    if (fs::exists(root / relative, error)) {
        return root / relative;
    }
    return search(root, relative.begin(), relative.end()).value_or(root / relative);
}

std::optional<fs::path> PathFinder::search(const fs::path& folder, fs::path::iterator part,
                                           fs::path::iterator end) {
    if (part == end) {
        return folder;
    }
    std::error_code error;
    auto found =
        fs::exists(folder / *part, error) ? search(folder / *part, std::next(part), end) : std::nullopt;
    // Only a path that climbs back out of a folder could make the choices multiply.
    if (found || std::ranges::contains(part, end, fs::path(".."))) {
        return found;
    }
    for (auto [entry, last] = listing_of(folder).equal_range(folded(part->string())); entry != last && !found;
         ++entry) {
        found = entry->second == *part ? std::nullopt : search(folder / entry->second, std::next(part), end);
    }
    return found;
}

const PathFinder::Listing& PathFinder::listing_of(const fs::path& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        for (const std::string& name : names_in(folder)) {
            listing->second.emplace(folded(name), name);
        }
    }
    return listing->second;
}

}  // namespace roomtone
