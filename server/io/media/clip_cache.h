#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "io/media/clip_loader.h"

namespace roomtone {

/// A one-shot that a game asks for by its file.
struct ClipRequest {
    std::string file;
    ClipChannels channels = ClipChannels::mono;

    auto operator<=>(const ClipRequest&) const = default;
};

/// Reads the disk, so it may take long. The file must be inside `root`, links followed.
[[nodiscard]] Result<LoadedClip> load_requested(const std::filesystem::path& root,
                                                const ClipRequest& request);

/// The one-shots most recently played, up to a number of bytes. It holds on to every clip that is
/// in use anywhere else, so the audio thread never has the last reference to one.
class ClipCache {
public:
    explicit ClipCache(std::size_t capacity_bytes) : capacity_(capacity_bytes) {}

    /// Null if it is not here.
    [[nodiscard]] std::shared_ptr<const Clip> find(const ClipRequest& request);
    /// `request` must not be here already. Fails if the clips still playing leave no room.
    Result<std::shared_ptr<const Clip>> insert(const ClipRequest& request, Clip clip);

private:
    struct Entry {
        std::shared_ptr<const Clip> clip;
        std::size_t bytes = 0;
        std::uint64_t last_used = 0;
    };

    std::map<ClipRequest, Entry> entries_;
    std::size_t capacity_;
    std::size_t bytes_ = 0;
    std::uint64_t uses_ = 0;
};

}  // namespace roomtone
