#include "core/resolve/resolver.h"

#include <algorithm>

#include "core/resolve/crowd_mix.h"

namespace roomtone {
namespace {

Bearing bearing_of(Vec3 direction, const Orientation& listener) {
    return {static_cast<float>(dot(direction, listener.right)),
            static_cast<float>(dot(direction, listener.forward))};
}

StemPlacement place_bed(const Bed& bed, const Orientation& world, const Orientation& listener) {
    if (bed.anchor == Bed::Anchor::head) {
        return {};
    }
    return {.right = bearing_of(world.right, listener), .front = bearing_of(world.forward, listener)};
}

bool is_constant(const Emitter& emitter) {
    const auto constant_tone = [&](const Field<Tone>& field) {
        return (emitter.sound.tone.*std::get<Control Tone::*>(field.member)).is_constant();
    };
    return !emitter.sound.branch && std::ranges::all_of(tone_fields, constant_tone) &&
           std::ranges::all_of(emitter.position, &Control::is_constant) &&
           std::ranges::all_of(emitter.falloff, &Control::is_constant);
}

}  // namespace

Resolver::Resolver(const PreparedScene& prepared) : prepared_(prepared), branches_(prepared.scene.branches) {
    const Scene& scene = prepared.scene;
    plan_.stems.resize(scene.stems.size());
    plan_.emitters.resize(scene.emitters.size());
    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        if (is_constant(scene.emitters[i])) {
            mix_emitter(i, {});
        } else {
            changing_emitters_.push_back(i);
        }
    }
}

void Resolver::resolve(const Senses& senses) noexcept {
    const Scene& scene = prepared_.scene;
    const Signals signals = senses.signals();
    plan_.listener = senses.listener();
    plan_.acoustics = senses.acoustics();
    branches_.update(signals);

    for (const Bed& bed : scene.beds) {
        plan_.stems[index_of(bed.stem)] = {branches_.mix_of(bed.sound, signals),
                                           place_bed(bed, scene.world.axes.world, plan_.listener.facing)};
    }
    for (std::size_t i = 0; i < scene.crowds.size(); ++i) {
        const Crowd& crowd = scene.crowds[i];
        mix_crowd(crowd, senses.crowd(i), branches_.mix_of(crowd.sound, signals), signals, prepared_.taps,
                  plan_.stems);
    }
    for (const std::size_t index : changing_emitters_) {
        mix_emitter(index, signals);
    }
}

void Resolver::mix_emitter(std::size_t index, Signals signals) noexcept {
    const Emitter& emitter = prepared_.scene.emitters[index];
    const auto& [x, y, z] = emitter.position;
    plan_.emitters[index] = {.sound = branches_.mix_of(emitter.sound, signals),
                             .position = {x.at(signals), y.at(signals), z.at(signals)},
                             .full_within = emitter.falloff[0].at(signals),
                             .silent_beyond = emitter.falloff[1].at(signals)};
}

}  // namespace roomtone
