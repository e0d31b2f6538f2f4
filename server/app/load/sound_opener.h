#pragma once

#include <optional>
#include <set>

#include "core/base/path_finder.h"
#include "core/model/scene.h"
#include "io/media/sound_file.h"

namespace roomtone {

/// Opens the files that a scene names, and reports what is wrong at the line that names it.
class SoundOpener {
public:
    /// `never_skipped` are playing now. A bad one is likely half written, and the old version must play on.
    SoundOpener(const World& world, Diagnostics& diagnostics,
                std::set<std::filesystem::path> never_skipped = {})
        : root_(world.sounds),
          skips_(world.skips_bad_sounds),
          never_skipped_(std::move(never_skipped)),
          diagnostics_(diagnostics) {}

    /// The same for every way of spelling one file.
    [[nodiscard]] const std::filesystem::path& path_of(const FileUse& use) const;

    [[nodiscard]] std::optional<SoundFile> open(const FileUse& use) const;
    [[nodiscard]] const std::map<std::filesystem::path, FileStamp>& opened() const noexcept {
        return opened_;
    }
    /// The channels that `use` asks of a file that has just been opened, or nothing if it lacks one.
    [[nodiscard]] std::optional<std::vector<std::size_t>> channels_of(const FileUse& use,
                                                                      const SoundFile& file) const;

    void cannot_play(const FileUse& use, const std::string& reason) const;
    void warn_of_bad_samples(const FileUse& use) const;
    /// Real games lack some of the waves that their soundscapes name, and play all the same.
    void warn_of_missing_waves(const Soundscapes& soundscapes) const;

private:
    [[nodiscard]] std::string cure_for(const FileUse& use) const;

    std::filesystem::path root_;
    bool skips_;
    std::set<std::filesystem::path> never_skipped_;
    mutable PathFinder finder_;
    mutable std::map<std::string, std::filesystem::path> paths_;  ///< By the name as it was typed.
    mutable std::map<std::filesystem::path, FileStamp> opened_;
    Diagnostics& diagnostics_;
};

}  // namespace roomtone
