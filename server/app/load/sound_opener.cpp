#include "app/load/sound_opener.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"

namespace roomtone {

namespace fs = std::filesystem;

fs::path SoundOpener::path_of(const FileUse& use) const {
    return (root_ / portable_path(use.file)).lexically_normal();
}

std::optional<SoundFile> SoundOpener::open(const FileUse& use) const {
    if (use.file.empty()) {
        return std::nullopt;
    }
    auto file = SoundFile::open(path_of(use));
    if (!file) {
        cannot_play(use, file.error());
        return std::nullopt;
    }
    return std::move(*file);
}

std::optional<std::vector<std::size_t>> SoundOpener::channels_of(const FileUse& use,
                                                                 const SoundFile& file) const {
    if (use.channels.empty()) {
        return file.selected();
    }
    if (const std::size_t highest = std::ranges::max(use.channels); highest >= file.file_channels()) {
        diagnostics_.error(use.channels_place,
                           fmt::format("{} reads channel {}, but {} has {}", use.user, highest + 1,
                                       in_quotes(use.file), file.file_channels()),
                           fmt::format("use channels from 1 to {}", file.file_channels()));
        return std::nullopt;
    }
    return use.channels;
}

void SoundOpener::cannot_play(const FileUse& use, const std::string& reason) const {
    diagnostics_.error(use.file_place,
                       fmt::format("{} cannot play {}: {}", use.user, in_quotes(use.file), reason),
                       cure_for(use));
}

void SoundOpener::warn_of_bad_samples(const FileUse& use) const {
    diagnostics_.warning(use.file_place, fmt::format("{} {}", in_quotes(use.file), bad_samples_warning),
                         "export it again");
}

std::string SoundOpener::cure_for(const FileUse& use) const {
    const fs::path path = path_of(use);
    std::error_code error;
    if (fs::exists(path, error)) {
        return "name a whole WAV, AIFF, FLAC, Ogg or MP3 file; export or copy it again if need be";
    }
    std::vector<std::string> neighbours;
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        neighbours.push_back(entry->path().filename().string());
    }
    std::ranges::sort(neighbours);
    if (const auto nearest = nearest_word(
            path.filename().string(), std::vector<std::string_view>(neighbours.begin(), neighbours.end()))) {
        return fmt::format("did you mean {}?", in_quotes(*nearest));
    }
    return fmt::format("put it at {}, or set sounds under [world] to the folder that holds it",
                       in_quotes(path.string()));
}

}  // namespace roomtone
