#pragma once

#include "app/control/sender.h"
#include "app/intake/object_sensors.h"
#include "core/model/report.h"

namespace roomtone {

/// Tells games the acoustics, so that their own mixers can sound like the same room.
class AcousticsService {
public:
    explicit AcousticsService(const Scene& scene) : scene_(scene) {}

    /// The reverb that a sound there would get: its zone's, that of its rays, or else the listener's.
    [[nodiscard]] Result<std::vector<RoomMix>> rooms_of(const wire::Object& asked,
                                                        const ObjectSensors& objects, const ZoneMap& zones,
                                                        const Report& report) const;

    void subscribe(const Sender& sender, std::uint32_t id) { subscribers_[sender.socket] = {sender, id}; }
    void unsubscribe(std::uint64_t socket) { subscribers_.erase(socket); }
    /// Call it often. `report` is asked for only if someone is due to be told.
    void publish(const std::function<const Report&()>& report, Seconds now);

private:
    struct Subscriber {
        Sender sender;
        std::uint32_t id = 0;
        std::string last_told;
        Seconds next_due{};
    };

    const Scene& scene_;
    std::map<std::uint64_t, Subscriber> subscribers_;
};

}  // namespace roomtone
