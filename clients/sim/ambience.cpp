#include "sim/ambience.h"

#include <array>
#include <stdexcept>

#include "sim/probes.h"

namespace roomtone::sim {
namespace {

constexpr std::uint32_t rays_a_frame = 32;
constexpr float ray_reach = 100;

// The scene says which axes the game uses, so nothing is converted but the type.
roomtone_vec3 vec3(Vec3 v) {
    return {v.x, v.y, v.z};
}

roomtone_pose pose(const Pose& p) {
    return {.position = vec3(p.position), .forward = vec3(p.forward), .velocity = vec3(p.velocity)};
}

std::string car_name(std::uint32_t id) {
    return "car " + std::to_string(id);
}

}  // namespace

void Ambience::update(const World& world) {
    check(roomtone_set_time(client_, world.time));
    send_player(world);
    send_rays(world);

    for (const Kind kind : {Kind::pedestrian, Kind::car, Kind::infected}) {
        send_population(world, kind, false);
        send_population(world, kind, true);
    }
    send_cars(world);
    send_lift(world);
    send_happenings(world);

    check(roomtone_set_variable(client_, "hour", world.sky.hour));
    check(roomtone_set_variable(client_, "rain", world.sky.rain));
    check(roomtone_set_variable(client_, "wind", world.sky.wind));
    check(roomtone_set_layer(client_, "concussion", world.concussion));
    check(roomtone_set_level(client_, "dialogue", world.dialogue));

    check(roomtone_commit(client_));
}

// A game that ships would log this and play on: a refused call changes nothing.
void Ambience::check(roomtone_result result) const {
    if (result < 0) {
        throw std::runtime_error(roomtone_error(client_));
    }
}

// Panning follows the camera. All else follows the character, so the probes start there too.
void Ambience::send_player(const World& world) {
    const roomtone_pose camera = pose(world.player.camera);
    const roomtone_pose character = pose(world.player.character);
    check(roomtone_set_listener(client_, &camera));
    check(roomtone_set_character(client_, &character));
    if (world.teleported) {
        check(roomtone_teleport(client_));
    }

    const Vec3 head = world.player.character.position;
    check(roomtone_set_height(client_, height_at(world.city, head)));
    check(roomtone_set_cover(client_, cover_at(world.city, head)));
    check(roomtone_set_underwater(client_, underwater_at(world.city, head)));
}

// The library picks the directions, and the game casts them. Misses matter too: they are the sky.
void Ambience::send_rays(const World& world) {
    std::array<roomtone_vec3, rays_a_frame> directions{};
    std::array<roomtone_ray, rays_a_frame> rays{};
    const roomtone_result count = roomtone_next_rays(client_, directions.data(), rays_a_frame);
    check(count);
    const Vec3 head = world.player.character.position;
    for (int i = 0; i < count; ++i) {
        const auto [x, y, z] = directions[i];
        const Vec3 direction{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        if (const auto hit = world.city.cast(head, direction, ray_reach)) {
            rays[i] = {.material = hit->material,
                       .offset = vec3(direction * hit->distance),
                       .normal = vec3(hit->normal)};
        } else {
            rays[i] = {.offset = vec3(direction * ray_reach)};
        }
    }
    const roomtone_vec3 origin = vec3(head);
    check(roomtone_add_rays(client_, &origin, rays.data(), count));
}

// The scene makes crowds and single voices of these. An empty one is sent too, to replace the last.
void Ambience::send_population(const World& world, Kind kind, bool panic) {
    constexpr std::array kind_names{"pedestrian", "car", "infected"};
    positions_.clear();
    ids_.clear();
    for (const Agent& agent : world.nearby) {
        if (agent.kind == kind && agent.panics() == panic) {
            const float mouth = kind == Kind::car ? 0.5F : 1.6F;
            positions_.insert(positions_.end(), {agent.position.x, agent.position.y, mouth});
            ids_.push_back(agent.id);
        }
    }
    const roomtone_population population{
        .kind = kind_names.at(static_cast<std::size_t>(kind)),
        .state = panic ? "panic" : "idle",
        .offsets = positions_.data(),
        .ids = ids_.data(),
        .count = static_cast<std::uint32_t>(ids_.size()),
        .has_origin = 1,  // It is zero, so the offsets are positions in the world.
    };
    check(roomtone_set_population(client_, &population));
}

// Every car in earshot asks for an engine, and the scene gives one to the nearest few.
void Ambience::send_cars(const World& world) {
    car_names_.clear();
    car_names_.reserve(world.nearby.size());  // So that the names stay where the objects point.
    cars_.clear();
    for (const Agent& agent : world.nearby) {
        if (agent.kind == Kind::car && within(World::earshot, agent.position, world.player.camera.position)) {
            cars_.push_back({
                .id = car_names_.emplace_back(car_name(agent.id)).c_str(),
                .loop = "engine",
                .position = vec3(agent.position),
                .velocity = vec3(agent.velocity),
                .pitch = 0.7 + length(agent.velocity) / 25,
            });
        }
    }
    check(roomtone_set_objects(client_, cars_.data(), static_cast<std::uint32_t>(cars_.size())));
}

// The scene says what a lift sounds like, and the game says where this one is.
void Ambience::send_lift(const World& world) {
    constexpr const char* id = "tower lift";
    if (world.lift) {
        const roomtone_zone zone{
            .id = id,
            .like = "lift",
            .shape = ROOMTONE_SHAPE_BOX,
            .center = vec3((world.lift->min + world.lift->max) * 0.5F),
            .size = vec3(world.lift->max - world.lift->min),
        };
        check(roomtone_put_zone(client_, &zone));
    } else if (lift_placed_) {
        check(roomtone_remove_zone(client_, id));
    }
    lift_placed_ = world.lift.has_value();
}

// An event's clips and level are the sound designer's business. A car's event travels with it.
void Ambience::send_happenings(const World& world) {
    for (const Happening& happening : world.happenings) {
        const std::string car = car_name(happening.car);
        roomtone_one_shot shot{.event = happening.name};
        if (happening.car != 0) {
            shot.object = car.c_str();
        } else {
            shot.has_position = 1;
            shot.position = vec3(happening.position);
        }
        check(roomtone_play(client_, &shot));
    }
}

}  // namespace roomtone::sim
