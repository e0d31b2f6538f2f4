#include "app/intake/frame_builder.h"

#include <algorithm>

namespace roomtone {
namespace {

/// The part of `direction` that is square to `fixed`; or of `spare`, if they lie along one line.
Vec3 squared_to(Vec3 fixed, Vec3 direction, Vec3 spare) {
    const Vec3 across = direction - fixed * dot(direction, fixed);
    return normalised(length(across) > 1e-10 ? across : spare - fixed * dot(spare, fixed));
}

Orientation facing_of(const wire::Snapshot& snapshot, const Axes& axes) {
    const Orientation& world = axes.world;
    if (snapshot.forward) {
        // Looking straight down, the top of the head points forward; looking straight up, back.
        const Vec3 spare_up = world.forward * -dot(*snapshot.forward, world.up);
        return axes.orient(*snapshot.forward,
                           squared_to(*snapshot.forward, snapshot.up.value_or(world.up), spare_up));
    }
    const Vec3 up = snapshot.up.value_or(world.up);
    return axes.orient(squared_to(up, world.forward, world.up * -dot(up, world.forward)), up);
}

}  // namespace

FrameBuilder::FrameBuilder(const Scene& scene, NoteUnknown note_unknown)
    : scene_(scene),
      note_unknown_(std::move(note_unknown)),
      census_(scene),
      teleports_(scene.world.teleport_distance),
      ray_reader_(scene, note_unknown_),
      objects_(scene, ray_reader_) {}

WorldFrame FrameBuilder::build(const wire::Snapshot& snapshot, bool new_game, Seconds now) {
    const Axes& axes = scene_.world.axes;
    WorldState state{.listener = {snapshot.position, facing_of(snapshot, axes)},
                     .character = snapshot.character,
                     .height = snapshot.height.value_or(axes.up_last(snapshot.character).z),
                     .underwater = std::clamp(snapshot.underwater, 0.0, 1.0),
                     .cover = snapshot.cover};
    const Arrival arrival = arrival_of(snapshot, new_game, now);
    if (arrival != Arrival::travelled || !rays_) {
        rays_.emplace(scene_);
    }
    if (arrival == Arrival::new_game) {
        objects_.forget();
    }
    rays_->observe(ray_reader_.read(snapshot.rays), ray_reader_.in_metres(snapshot.position), now);
    objects_.observe(snapshot.objects, now);
    state.place = rays_->surroundings();
    state.emitter_reverbs = objects_.emitter_reverbs();
    state.rings = census_.count(snapshot.populations, state.listener, rays_->outline());
    for (const std::string& name : scene_.variables) {
        const auto sent = snapshot.variables.find(name);
        state.variables.push_back(sent == snapshot.variables.end() ? std::nullopt
                                                                   : std::optional(sent->second));
    }
    state.mix = mix_of(snapshot);
    state.soundscape = find(snapshot.soundscape, "soundscape", scene_.soundscapes);
    state.positions = snapshot.soundscape_positions;
    return {std::move(state), snapshot.paused, arrival};
}

MixRequests FrameBuilder::mix_of(const wire::Snapshot& snapshot) const {
    const Desk& desk = scene_.desk;
    const auto within = [](double value, double max) {
        return static_cast<float>(std::clamp(value, 0.0, max));
    };
    MixRequests mix(desk);
    mix.mixer = find(snapshot.mixer, "mixer", desk.mixers);
    if (!mix.mixer && !snapshot.mixer.empty()) {
        mix.mixer = desk.mixers.find(Desk::default_mixer);
    }
    for (const auto& [name, amount] : snapshot.layers) {
        if (const auto layer = find(name, "layer", desk.layers)) {
            mix.layers[index_of(*layer)] = within(amount, 1);
        }
    }
    for (const auto& [name, level] : snapshot.levels) {
        if (const auto group = find(name, "group", desk.groups)) {
            mix.levels[index_of(*group)] = within(level, limits::max_gain);
        }
    }
    for (const auto& [name, volume] : snapshot.volumes) {
        if (const auto group = desk.groups.find(name); group && !desk.sliders.find(name)) {
            mix.group_volumes[index_of(*group)] = within(volume, limits::max_volume);
        } else if (const auto slider = find(name, "slider", desk.sliders)) {
            mix.sliders[index_of(*slider)] = within(volume, limits::max_volume);
        }
    }
    return mix;
}

Arrival FrameBuilder::arrival_of(const wire::Snapshot& snapshot, bool new_game, Seconds now) {
    const bool jumped = teleports_.jumped(snapshot.position, now);
    if (new_game || snapshot.teleport) {
        teleports_.stand_still();
    }
    if (new_game) {
        return Arrival::new_game;
    }
    return jumped || snapshot.teleport ? Arrival::teleported : Arrival::travelled;
}

}  // namespace roomtone
