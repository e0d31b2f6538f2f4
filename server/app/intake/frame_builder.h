#pragma once

#include <functional>
#include <map>
#include <string>

#include "app/intake/census.h"
#include "app/intake/mover_picker.h"
#include "app/intake/place_sensors.h"
#include "app/intake/teleport_detector.h"
#include "core/model/input.h"

namespace roomtone {

/// Turns the audible game's snapshots into frames for the engine. All the work that grows with a
/// message is done here, off the audio thread. A frame's variables are left to the caller, since a
/// snapshot is only one of their sources.
class FrameBuilder {
public:
    FrameBuilder(const Scene& scene, std::uint64_t seed, NoteUnknown note_unknown);
    /// For the next version of the scene. It knows all that `earlier` did.
    FrameBuilder(const Scene& scene, FrameBuilder earlier);

    [[nodiscard]] WorldFrame build(const wire::Snapshot& snapshot, bool new_game, Seconds now);
    /// The state that the last snapshot leaves the world in. Asking again changes nothing.
    [[nodiscard]] WorldFrame describe(const wire::Snapshot& snapshot);
    /// Fails if the scene has no such event, or the last snapshot no such object.
    [[nodiscard]] Result<EventShot> shot_of(const wire::Play& play, Seconds now);
    [[nodiscard]] const ObjectSensors& objects() const noexcept { return sensors_->objects(); }
    [[nodiscard]] const PlaceSensors& sensors() const noexcept { return *sensors_; }
    [[nodiscard]] std::optional<std::size_t> emitter_named(const std::string& id) const;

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

    [[nodiscard]] std::vector<EmitterReverb> emitter_reverbs(const wire::Snapshot& snapshot) const;

    const Scene& scene_;
    NoteUnknown note_unknown_;
    Census census_;
    TeleportDetector teleports_;
    std::unique_ptr<PlaceSensors> sensors_;
    MoverPicker movers_;
    std::map<std::string, std::size_t> emitters_;
    std::uint64_t seed_;
    std::uint64_t frames_ = 0;
    Seconds built_at_{};
};

}  // namespace roomtone
