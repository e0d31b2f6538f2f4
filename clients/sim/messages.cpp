#include "sim/messages.h"

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "sim/city.h"
#include "sim/inhabitants.h"
#include "sim/tour.h"

namespace roomtone::sim {
namespace {

void set(v1::Vec3& field, Vec3 value) {
    field.set_x(value.x);
    field.set_y(value.y);
    field.set_z(value.z);
}

void append(google::protobuf::RepeatedField<float>& packed, Vec3 value) {
    for (const double coordinate : {value.x, value.y, value.z}) {
        packed.Add(static_cast<float>(coordinate));
    }
}

void add_populations(v1::Snapshot& snapshot, const std::vector<Inhabitant>& everyone, Vec3 listener) {
    std::map<std::pair<std::string_view, std::string_view>, v1::Population*> populations;
    for (const Inhabitant& member : everyone) {
        v1::Population*& population = populations[{member.kind, member.state}];
        if (population == nullptr) {
            population = snapshot.add_populations();
            population->set_kind(std::string(member.kind));
            population->set_state(std::string(member.state));
        }
        append(*population->mutable_offsets(), member.position - listener);
    }
}

void add_rays(v1::Snapshot& snapshot, const std::vector<Ray>& rays) {
    std::map<std::string_view, v1::Rays*> by_material;
    for (const Ray& ray : rays) {
        if (ray.material.empty()) {
            append(*snapshot.mutable_misses(), ray.end);
            continue;
        }
        v1::Rays*& alike = by_material[ray.material];
        if (alike == nullptr) {
            alike = snapshot.add_rays();
            alike->set_material(std::string(ray.material));
        }
        append(*alike->mutable_hits(), ray.end);
        append(*alike->mutable_normals(), ray.normal);
    }
}

}  // namespace

std::vector<v1::ClientMessage> messages_of_frame(std::int64_t frame, int rate) {
    const double before = time_of_frame(frame - 1, rate);
    const double now = time_of_frame(frame, rate);
    std::vector<v1::ClientMessage> messages;

    for (const Honk& honk : honks_between(before, now)) {
        v1::Play& play = *messages.emplace_back().mutable_play();
        play.set_file("horn.wav");
        play.set_pitch(honk.pitch);
        set(*play.mutable_position(), honk.position);
    }

    const Pose listener = listener_at(now);
    v1::Snapshot& snapshot = *messages.emplace_back().mutable_snapshot();
    set(*snapshot.mutable_listener()->mutable_position(), listener.position);
    set(*snapshot.mutable_listener()->mutable_forward(), listener.forward);
    set(*snapshot.mutable_listener()->mutable_up(), {0, 0, 1});
    snapshot.set_teleport(before < cue::teleport && cue::teleport <= now);
    add_populations(snapshot, inhabitants_at(now), listener.position);
    add_rays(snapshot, cast_rays(listener.position, frame));
    return messages;
}

}  // namespace roomtone::sim
