#pragma once

#include <functional>
#include <map>
#include <string>

#include "app/intake/census.h"
#include "app/intake/teleport_detector.h"
#include "core/model/input.h"

namespace roomtone {

/// Turns the audible game's snapshots into frames for the engine. All the work that grows with a
/// message is done here, off the audio thread.
class FrameBuilder {
public:
    /// Is told of each name, such as "material.jelly", that the scene does not define.
    using NoteUnknown = std::function<void(const std::string&)>;

    FrameBuilder(const Scene& scene, NoteUnknown note_unknown);

    [[nodiscard]] WorldFrame build(const wire::Snapshot& snapshot, bool new_game, Seconds now);

private:
    [[nodiscard]] Arrival arrival_of(const wire::Snapshot& snapshot, bool new_game, Seconds now);
    [[nodiscard]] MixRequests mix_of(const wire::Snapshot& snapshot) const;
    /// An empty name gives nothing. Any other that the scene lacks is noted.
    template <typename Id, typename Item>
    [[nodiscard]] std::optional<Id> find(const std::string& name, std::string_view kind,
                                         const Catalogue<Id, Item>& catalogue) const {
        const auto id = name.empty() ? std::nullopt : catalogue.find(name);
        if (!id && !name.empty()) {
            note_unknown_(fmt::format("{}.{}", kind, name));
        }
        return id;
    }
    [[nodiscard]] std::unique_ptr<RayBins> bin_rays(const wire::Snapshot& snapshot) const;

    const Scene& scene_;
    NoteUnknown note_unknown_;
    Census census_;
    TeleportDetector teleports_;
    std::map<std::string, std::size_t> materials_;
};

/// Makes `newer` stand for both frames: its own state, and the rays and arrival of the two together.
void absorb(WorldFrame& newer, WorldFrame older);

}  // namespace roomtone
