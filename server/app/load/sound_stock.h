#pragma once

#include <map>
#include <set>
#include <tuple>

#include "core/model/prepared_scene.h"
#include "io/media/file_stamp.h"

namespace roomtone {

namespace wire {
struct Routine;
}

/// The sounds of one version of a scene. The next shares those that it still wants, so they play on.
struct SoundStock {
    struct Stream {
        std::filesystem::path file;
        std::size_t file_channels = 0;
        /// Those of the file that are in the ring, in its order.
        std::vector<std::size_t> channels;
        bool pitched = false;
        Range shuffle;
        /// The paths of the stems that play it.
        std::set<std::string> users;
        std::shared_ptr<StreamRing> ring;

        /// The ring's channels that the stem would play, if it can play from this stream.
        [[nodiscard]] std::optional<std::vector<std::size_t>> tap_for(const Stem& stem) const;
    };

    /// A file, its channels, and whether it loops.
    using ClipKey = std::tuple<std::filesystem::path, std::vector<std::size_t>, bool>;

    /// The files that are not as they were when they were opened.
    [[nodiscard]] std::set<std::filesystem::path> stale() const;
    void drop(const std::set<std::filesystem::path>& files);

    std::vector<Stream> streams;
    std::map<ClipKey, std::shared_ptr<const Clip>> clips;
    std::map<std::filesystem::path, FileStamp> stamps;
    /// Those that were dropped, and could be played until then.
    std::set<std::filesystem::path> replaced;
    PreparedScene::Peaks peaks;
    /// Null for a scene that needs a game.
    std::shared_ptr<const wire::Routine> routine;
};

}  // namespace roomtone
