#pragma once

#include <functional>
#include <map>
#include <string>

#include "app/intake/census.h"
#include "app/intake/mover_picker.h"
#include "app/intake/object_sensors.h"
#include "app/intake/teleport_detector.h"
#include "core/model/input.h"
#include "core/sense/ray_sensor.h"

namespace roomtone {

/// Turns the audible game's snapshots into frames for the engine. All the work that grows with a
/// message is done here, off the audio thread.
class FrameBuilder {
public:
    FrameBuilder(const Scene& scene, std::uint64_t seed, NoteUnknown note_unknown);

    [[nodiscard]] WorldFrame build(const wire::Snapshot& snapshot, bool new_game, Seconds now);
    /// Fails if the scene has no such event, or the last snapshot no such object.
    [[nodiscard]] Result<EventShot> shot_of(const wire::Play& play, Seconds now);
    [[nodiscard]] const ObjectSensors& objects() const noexcept { return objects_; }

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

    const Scene& scene_;
    NoteUnknown note_unknown_;
    Census census_;
    TeleportDetector teleports_;
    RayReader ray_reader_;
    std::optional<RaySensor> rays_;  ///< Made anew for each place.
    ObjectSensors objects_;
    MoverPicker movers_;
    std::vector<Random> swarm_lots_;
};

}  // namespace roomtone
