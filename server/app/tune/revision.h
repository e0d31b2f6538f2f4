#pragma once

#include "app/control/controller.h"
#include "app/tune/holds.h"

namespace roomtone {

/// All that a new version of a scene is made from, besides the sounds on disk. Reloading, `set` and a
/// designer's holds each make one, and a recording keeps them.
struct Revision {
    SceneTexts texts;
    Holds holds;
    /// The sounds to read again. The rest are shared with the version before.
    std::set<std::filesystem::path> replaced;
    /// The fingerprint of the texts without their tweaks.
    std::uint64_t on_disk = 0;
};

[[nodiscard]] std::uint64_t fingerprint_of(const SceneTexts& texts);

/// What a new version starts from. Any thread may read it.
struct Footing {
    Footing(const StageManager& scene, Controller::Options settings)
        : edition(scene.edition()), cached(scene.plays().cache().sources()), options(std::move(settings)) {}

    std::shared_ptr<const Edition> edition;
    /// Its one-shots and its soundscapes' sounds.
    std::map<ClipRequest, ClipSource> cached;
    Controller::Options options;
};

struct Build {
    /// Null if the diagnostics hold an error.
    std::shared_ptr<Edition> edition;
    PlayLoader::Reloaded clips;
    Diagnostics diagnostics;
    /// All that it read, or tried to.
    std::vector<std::filesystem::path> files;
};

/// It reads the disk, so it may take long.
[[nodiscard]] Build build(const Revision& revision, const Footing& footing);

}  // namespace roomtone
