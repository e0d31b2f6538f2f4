#include "app/intake/frame_builder.h"

#include <algorithm>

#include "app/intake/swarm_sampler.h"
#include "core/base/text.h"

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

FrameBuilder::FrameBuilder(const Scene& scene, std::uint64_t seed, NoteUnknown note_unknown)
    : scene_(scene),
      note_unknown_(std::move(note_unknown)),
      census_(scene),
      teleports_(scene.world.teleport_distance),
      sensors_(std::make_unique<PlaceSensors>(scene, note_unknown_)),
      movers_(scene, note_unknown_),
      seed_(seed) {
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        const std::string& path = scene.emitters[i].sound.path;
        emitters_.emplace(path.substr(path.find('.') + 1), i);
    }
}

FrameBuilder::FrameBuilder(const Scene& scene, FrameBuilder earlier)
    : FrameBuilder(scene, earlier.seed_, std::move(earlier.note_unknown_)) {
    teleports_.take_over(earlier.teleports_);
    movers_.take_over(earlier.movers_);
    if (earlier.sensors_->suits(scene)) {
        sensors_ = std::move(earlier.sensors_);
    } else {
        sensors_->learn_from(*earlier.sensors_);
    }
    frames_ = earlier.frames_;
    built_at_ = earlier.built_at_;
}

WorldFrame FrameBuilder::build(const wire::Snapshot& snapshot, bool new_game, Seconds now) {
    const Arrival arrival = arrival_of(snapshot, new_game, now);
    if (arrival != Arrival::travelled) {
        sensors_->forget_listener();
    }
    if (arrival == Arrival::new_game) {
        sensors_->forget_objects();
    }
    sensors_->observe(snapshot, now);
    ++frames_;
    built_at_ = now;
    WorldFrame frame = describe(snapshot);
    frame.arrival = arrival;
    return frame;
}

WorldFrame FrameBuilder::describe(const wire::Snapshot& snapshot) {
    const Axes& axes = scene_.world.axes;
    const RaySensor& rays = sensors_->listener();
    WorldState state{.listener = {snapshot.character, facing_of(snapshot, axes)},
                     .camera = snapshot.position,
                     .height = snapshot.height.value_or(axes.up_last(snapshot.character).z),
                     .underwater = std::clamp(snapshot.underwater, 0.0, 1.0),
                     .cover = snapshot.cover,
                     .place = rays.surroundings(),
                     .emitter_reverbs = emitter_reverbs(snapshot)};
    state.rings = census_.count(snapshot.populations, state.listener, state.camera, rays.outline());
    for (const Swarm& swarm : scene_.swarms) {
        Random lots(Random(seed_, "frames").next() + frames_, scene_.caller(swarm.caller).sound.path);
        state.swarms.push_back(
            sample_swarm(swarm, snapshot.populations, snapshot.character, axes, rays.outline(), lots));
    }
    state.velocity = snapshot.velocity;
    state.movers = movers_.pick(snapshot, objects(), built_at_);
    state.mix = mix_of(snapshot);
    state.soundscape = find(snapshot.soundscape, "soundscape", scene_.soundscapes);
    state.positions = snapshot.soundscape_positions;
    return {std::move(state), snapshot.paused};
}

std::optional<std::size_t> FrameBuilder::emitter_named(const std::string& id) const {
    const auto emitter = emitters_.find(id);
    return emitter == emitters_.end() ? std::nullopt : std::optional(emitter->second);
}

std::vector<EmitterReverb> FrameBuilder::emitter_reverbs(const wire::Snapshot& snapshot) const {
    std::vector<EmitterReverb> reverbs;
    for (const wire::Object& object : snapshot.objects) {
        const auto emitter = emitter_named(object.id);
        const std::optional<OwnReverb>* const reverb = emitter ? objects().reverb_of(object.id) : nullptr;
        if (reverb && *reverb && reverbs.size() < limits::objects_with_rays) {
            reverbs.push_back({*emitter, **reverb});
        }
    }
    return reverbs;
}

Result<EventShot> FrameBuilder::shot_of(const wire::Play& play, Seconds now) {
    const auto event = scene_.events.find(play.event);
    if (!event) {
        const auto events = scene_.events.names();
        return failure("the scene has no such event{}",
                       events.empty() ? "" : "; " + suggest(play.event, events));
    }
    if (scene_.events[*event].looped) {
        return failure("it is a loop, so name it as an object's loop");
    }
    EventShot shot{.event = *event,
                   .position = play.position,
                   .gain = play.gain,
                   .send = play.send,
                   .pitch = play.pitch,
                   .reverb = objects().reverb_of(play.rays, play.position.value_or(Vec3{})),
                   .ignore_zones = play.ignore_zones};
    if (!play.object.empty()) {
        const std::optional<OwnReverb>* const reverb = objects().reverb_of(play.object);
        if (!reverb) {
            return failure("the last snapshot has no object {}", in_quotes(play.object));
        }
        shot.position = objects().position_of(play.object).value_or(Vec3{});
        shot.reverb = shot.reverb ? shot.reverb : *reverb;
        shot.mover = movers_.follow(play.object, now);
    }
    return shot;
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
    const bool jumped = teleports_.jumped(snapshot.character, now);
    if (new_game || snapshot.teleport) {
        teleports_.stand_still();
    }
    if (new_game) {
        return Arrival::new_game;
    }
    return jumped || snapshot.teleport ? Arrival::teleported : Arrival::travelled;
}

}  // namespace roomtone
