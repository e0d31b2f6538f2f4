#include "app/control/acoustics_service.h"

#include "io/wire/answers.h"

namespace roomtone {

Result<std::vector<RoomMix>> AcousticsService::rooms_of(const wire::Object& asked,
                                                        const ObjectSensors& objects, const ZoneMap& zones,
                                                        const Report& report) const {
    const auto emitter = objects.emitter_named(asked.id);
    const std::optional<OwnReverb>* const known = objects.reverb_of(asked.id);
    if (!asked.id.empty() && !emitter && !known) {
        return failure("there is no emitter or object {}", in_quotes(asked.id));
    }

    const std::optional<Vec3> position = asked.position ? asked.position : objects.position_of(asked.id);
    ReverbId of_zone =
        position ? zones.home_at(*position).reverb.value_or(automatic_reverb) : automatic_reverb;
    if (emitter && !asked.position) {
        const auto& [x, y, z] = scene_.emitters[*emitter].position;
        const Zoning zoning = scene_.emitters[*emitter].sound.zoning;
        of_zone = zoning.by == Zoning::By::name ? zones[zoning.named].reverb.value_or(automatic_reverb)
                                                : automatic_reverb;
        if (zoning.by == Zoning::By::position) {
            of_zone = zones.home_at({x.at(report.signals), y.at(report.signals), z.at(report.signals)})
                          .reverb.value_or(automatic_reverb);
        }
    }
    if (of_zone != automatic_reverb) {
        return std::vector<RoomMix>{{of_zone, scene_.reverbs[of_zone].acoustics(scene_.world.axes), 1}};
    }
    const std::optional<OwnReverb> of_rays =
        asked.rays.size() == 0 && known ? *known
                                        : objects.reverb_of(asked.rays, asked.position.value_or(Vec3{}));
    if (of_rays) {
        return std::vector<RoomMix>{{automatic_reverb, {of_rays->tail}, 1}};
    }
    return std::vector<RoomMix>(report.rooms.begin(), report.rooms.end());
}

void AcousticsService::publish(const std::function<const Report&()>& report, Seconds now) {
    constexpr Seconds between_updates{0.05};
    for (auto& [socket, subscriber] : subscribers_) {
        if (now < subscriber.next_due) {
            continue;
        }
        subscriber.next_due = now + between_updates;
        if (std::string bytes = wire::encode_acoustics(subscriber.id, report().rooms, scene_.reverbs);
            bytes != subscriber.last_told) {
            subscriber.sender.answer(bytes);
            subscriber.last_told = std::move(bytes);
        }
    }
}

}  // namespace roomtone
