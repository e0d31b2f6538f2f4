#include "core/base/path_finder.h"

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
    fs::path found = root;
    for (const fs::path& part : relative) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const Listing& listing = listing_of(found);
        const auto entry = listing.find(folded(part.string()));
        if (entry == listing.end()) {
            return root / relative;
        }
        found /= entry->second;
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
