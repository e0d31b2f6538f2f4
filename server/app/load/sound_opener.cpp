#include "app/load/sound_opener.h"

#include <algorithm>
#include <set>

#include "core/base/files.h"
#include "core/base/text.h"
#include "io/config/suggestions.h"
#include "io/media/clip_cache.h"

namespace roomtone {

namespace fs = std::filesystem;

const fs::path& SoundOpener::path_of(const FileUse& use) const {
    const auto [entry, is_new] = paths_.try_emplace(use.file);
    if (is_new) {
        entry->second = finder_.find(root_, use.file).lexically_normal();
    }
    return entry->second;
}

std::optional<SoundFile> SoundOpener::open(const FileUse& use) const {
    if (use.file.empty()) {
        return std::nullopt;
    }
    const fs::path& path = path_of(use);
    opened_.emplace(path, FileStamp::of(path));
    auto file = SoundFile::open(path);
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
    const bool is_skipped = skips_ && !never_skipped_.contains(path_of(use));
    diagnostics_.add(is_skipped ? Severity::warning : Severity::error, use.file_place,
                     fmt::format("{} cannot play {}: {}", use.user, in_quotes(use.file), reason),
                     cure_for(use));
}

void SoundOpener::warn_of_bad_samples(const FileUse& use) const {
    diagnostics_.warning(use.file_place, fmt::format("{} {}", in_quotes(use.file), bad_samples_warning),
                         "export it again");
}

void SoundOpener::warn_of_missing_waves(const Soundscapes& soundscapes) const {
    constexpr std::size_t most_named = 20;
    std::set<std::string> seen;
    std::size_t missing = 0;
    const auto look_for = [&](const Soundscape::Wave& wave) {
        std::error_code error;
        if (!seen.insert(folded(wave.file)).second ||
            fs::exists(find_sound(finder_, root_, wave.file), error)) {
            return;
        }
        if (++missing <= most_named) {
            diagnostics_.warning(
                wave.place, fmt::format("there is no sound {}, so it is not played", in_quotes(wave.file)),
                cure_for({.file = wave.file.substr(sound_characters_of(wave.file).size())}));
        }
    };
    for (const Soundscape& soundscape : soundscapes) {
        for (const Soundscape::Sound& sound : soundscape.sounds) {
            std::ranges::for_each(sound.waves, look_for);
        }
    }
    if (missing > most_named) {
        diagnostics_.warning(
            {},
            fmt::format("{} of the soundscapes' {} sounds are missing, and only {} are named", missing,
                        seen.size(), most_named),
            fmt::format("put them under {}; sounds in a VPK must be unpacked", in_quotes(root_.string())));
    }
}

std::string SoundOpener::cure_for(const FileUse& use) const {
    const fs::path& path = path_of(use);
    std::error_code error;
    if (fs::exists(path, error)) {
        return "name a whole WAV, AIFF, FLAC, Ogg or MP3 file; export or copy it again if need be";
    }
    const std::vector<std::string> neighbours =
        is_worth_suggesting(diagnostics_) ? names_in(path.parent_path()) : std::vector<std::string>{};
    if (const auto nearest = nearest_word(
            path.filename().string(), std::vector<std::string_view>(neighbours.begin(), neighbours.end()))) {
        return fmt::format("did you mean {}?", in_quotes(*nearest));
    }
    return fmt::format("put it at {}, or set sounds under [world] to the folder that holds it",
                       in_quotes(fs::absolute(path).lexically_normal().string()));
}

}  // namespace roomtone
