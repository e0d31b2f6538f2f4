#include "io/config/source/manifest.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/text.h"

namespace roomtone::source {
namespace {

namespace fs = std::filesystem;

bool is_file_key(const KeyValue& entry) {
    return folded(entry.key.text) == "file" && !entry.is_block();
}

std::vector<fs::path> matching(const fs::path& folder, const std::string& pattern, std::size_t star) {
    std::vector<fs::path> files;
    for (const std::string& name : names_in(folder)) {
        const std::string key = folded(name);
        if (key.starts_with(pattern.substr(0, star)) &&
            key.substr(star).ends_with(pattern.substr(star + 1)) && !name.starts_with('.')) {
            files.push_back(folder / name);
        }
    }
    return files;
}

}  // namespace

bool is_manifest(const std::vector<KeyValue>& blocks) {
    return !blocks.empty() &&
           (std::ranges::any_of(blocks.front().block, is_file_key) ||
            (blocks.front().block.empty() && folded(blocks.front().key.text).ends_with("manifest")));
}

std::vector<Token> manifest_entries(const std::vector<KeyValue>& blocks, Diagnostics& diagnostics) {
    std::vector<Token> entries;
    for (const KeyValue& root : blocks) {
        for (const KeyValue& entry : root.block) {
            if (is_file_key(entry)) {
                entries.push_back(entry.value);
            } else {
                diagnostics.warning(
                    entry.key.place,
                    fmt::format("unknown key {} in a manifest is skipped", in_quotes(entry.key.text)),
                    R"(write each line like "file" "scripts/soundscapes.txt")");
            }
        }
    }
    return entries;
}

std::vector<fs::path> files_for(const Token& entry, const fs::path& manifest, Shelf& shelf) {
    // Entries run from the game's root, and a manifest lies in its scripts folder. One that has
    // been copied elsewhere has taken the root, or that folder, along with it.
    const fs::path typed = portable_path(std::string(entry.text));
    const fs::path folder = manifest.parent_path();
    std::error_code error;
    const bool in_scripts =
        folded(fs::absolute(manifest, error).lexically_normal().parent_path().filename().string()) ==
        "scripts";
    const fs::path root = in_scripts ? (folder / "..").lexically_normal() : folder;
    const std::string pattern = folded(typed.filename().string());
    const std::size_t star = pattern.find('*');
    if (star != std::string::npos) {
        return matching(shelf.find(root, typed.parent_path().string()), pattern, star);
    }
    for (const fs::path& path :
         {shelf.find(root, entry.text), shelf.find(folder, typed.filename().string())}) {
        if (fs::is_regular_file(path, error)) {
            return {path};
        }
    }
    shelf.diagnostics().warning(entry.place, fmt::format("there is no file {}", in_quotes(entry.text)),
                                fmt::format("put it at {}", in_quotes((root / typed).string())));
    return {};
}

}  // namespace roomtone::source
