#include "core/resolve/resolver.h"

#include <algorithm>
#include <utility>

#include "core/resolve/crowd_mix.h"

namespace roomtone {
namespace {

/// What to multiply each corner's power by, so that the outside is heard from where it comes in.
Quadrants towards_openings(std::span<const double> openings, const Axes& axes, const Orientation& listener) {
    Quadrants emphasis = no_emphasis;
    for (std::size_t side = 0; side < openings.size(); ++side) {
        const Quadrants shares =
            corner_shares(bearing_of(axes.up_last(Surroundings::direction_of_side(side)), listener));
        for (std::size_t corner = 0; corner < emphasis.size(); ++corner) {
            emphasis[corner] += static_cast<float>(openings[side]) * (4 * shares[corner] - 1);
        }
    }
    return emphasis;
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
    return !emitter.sound.branch && !emitter.sound.duty && std::ranges::all_of(tone_fields, constant_tone) &&
           std::ranges::all_of(emitter.position, &Control::is_constant) &&
           std::ranges::all_of(emitter.falloff, &Control::is_constant);
}

}  // namespace

Resolver::Resolver(const PreparedScene& prepared, std::uint64_t seed)
    : prepared_(prepared),
      branches_(prepared.scene.branches),
      desk_(prepared.scene.desk),
      reverb_(prepared.scene),
      soundscapes_(prepared.scene.world.axes.inch()),
      living_(prepared, seed, plan_) {
    const Scene& scene = prepared.scene;
    plan_.desk = MixState(scene.desk);
    plan_.stems.resize(scene.stems.size());
    plan_.rooms.reserve(RoomMix::most);
    plan_.loops.reserve(SoundscapePlayer::most_loops);

    for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
        plan_.emitters.push_back({.emitter = i});
    }
    const auto constant = std::ranges::partition(
        plan_.emitters, [&](const EmitterMix& mix) { return !is_constant(scene.emitters[mix.emitter]); });
    changing_emitters_ = plan_.emitters.size() - constant.size();
}

void Resolver::take_over(Resolver& earlier, const Continuity& continuity) noexcept {
    desk_.take_over(earlier.desk_, continuity);
    reverb_.take_over(earlier.reverb_, continuity);
    soundscapes_.take_over(earlier.soundscapes_, continuity);
    living_.take_over(earlier.living_, continuity);
    run_ = earlier.run_;
    cutting_ = earlier.cutting_;

    // While the game is paused there is no new plan, and reports go on telling of the last.
    const MixState& desk = earlier.plan_.desk;
    plan_.desk.mixer = continuity.mixers.of(desk.mixer);
    plan_.desk.highest_solo = desk.highest_solo;
    continuity.groups.copy(desk.groups, plan_.desk.groups);
    continuity.layers.copy(desk.layers, plan_.desk.layers);
    continuity.sliders.copy(desk.sliders, plan_.desk.sliders);
    for (const RoomMix& room : earlier.plan_.rooms) {
        if (const auto reverb = continuity.reverbs.of(room.reverb)) {
            plan_.rooms.push_back({*reverb, room.acoustics, room.weight});
        }
    }
}

void Resolver::forget(Arrival arrival) noexcept {
    reverb_.forget();
    living_.forget();
    cutting_ = arrival == Arrival::teleported;
    if (arrival == Arrival::new_game) {
        desk_.forget();
        soundscapes_.stop();
        ++run_;
    }
}

void Resolver::begin(SoundscapeCue& cue) noexcept {
    if (cue.wish.run == run_) {
        soundscapes_.begin(cue, std::exchange(cutting_, false));
    }
}

void Resolver::resolve(const Senses& senses, std::span<const float> loudest, PlayState state,
                       Gain pause) noexcept {
    const Scene& scene = prepared_.scene;
    const Signals signals = senses.signals();
    const SoundscapeWish wanted = wish(senses);
    cutting_ = cutting_ && wanted != soundscapes_.wish();

    plan_.listener = senses.world().listener;
    plan_.camera = senses.world().camera;
    plan_.zones = &senses.zones().map();
    plan_.whereabouts = senses.zones().whereabouts();
    reverb_.step(senses, wanted.soundscape, plan_.rooms);
    plan_.emitter_reverbs = senses.world().emitter_reverbs;
    plan_.indoor = static_cast<float>(senses.indoor());
    desk_.step(choose_mixer(senses, wanted.soundscape), senses.world().mix, signals, loudest, plan_.desk);
    plan_.desk.pause = pause;
    plan_.starts.clear();
    soundscapes_.step(state, plan_);

    branches_.update(signals);
    plan_.disturbances = &senses.disturbances();
    living_.step(senses, branches_, state);
    // Stems have no place of their own, so the listener's counts for them.
    const Gain calm{
        static_cast<float>(1 - senses.disturbances().strength_at(senses.world().listener.position))};
    const auto stem_mix = [&](const Sound& sound) {
        SoundMix mix = branches_.mix_of(sound, signals);
        mix.gain = sound.shy ? mix.gain * calm : mix.gain;
        return mix;
    };
    const Quadrants outside = towards_openings(senses.openings(), scene.world.axes, plan_.listener.facing);
    for (const Bed& bed : scene.beds) {
        StemMix& stem = plan_.stems[index_of(bed.stem)];
        stem = {stem_mix(bed.sound), place_bed(bed, scene.world.axes.world, plan_.listener.facing)};
        stem.placement.emphasis = bed.outside ? outside : no_emphasis;
    }
    for (std::size_t i = 0; i < scene.crowds.size(); ++i) {
        const Crowd& crowd = scene.crowds[i];
        mix_crowd(crowd, senses.crowd(i), stem_mix(crowd.sound), signals, prepared_.taps, plan_.stems);
    }
    mix_emitters(signals);
}

SoundscapeWish Resolver::wish(const Senses& senses) const noexcept {
    SoundscapeWish wish{senses.world().soundscape, senses.world().positions, run_};
    if (!wish.soundscape) {
        const Zone& zone =
            senses.zones()
                .map()[senses.zones().highest([](const Zone& each) { return each.soundscape.has_value(); })];
        wish.soundscape = zone.soundscape;
        for (std::size_t slot = 0; slot < wish.positions.size(); ++slot) {
            wish.positions[slot] = zone.positions[slot] ? zone.positions[slot] : wish.positions[slot];
        }
    }
    return wish.soundscape ? wish : SoundscapeWish{.run = run_};
}

std::optional<MixerId> Resolver::choose_mixer(const Senses& senses,
                                              std::optional<SoundscapeId> soundscape) const noexcept {
    const Scene& scene = prepared_.scene;
    if (senses.world().mix.mixer) {
        return senses.world().mix.mixer;
    }
    const ZoneId zone = senses.zones().highest([](const Zone& each) { return each.mixer.has_value(); });
    if (zone == world_zone && soundscape && scene.soundscapes[*soundscape].mixer) {
        return scene.soundscapes[*soundscape].mixer;
    }
    return senses.zones().map()[zone].mixer;
}

void Resolver::mix_emitters(Signals signals) noexcept {
    if (!std::exchange(first_block_, false)) {
        plan_.emitters.resize(changing_emitters_);
    }
    for (EmitterMix& mix : plan_.emitters) {
        const Emitter& emitter = prepared_.scene.emitters[mix.emitter];
        const auto& [x, y, z] = emitter.position;
        mix.sound = branches_.mix_of(emitter.sound, signals);
        mix.position = {x.at(signals), y.at(signals), z.at(signals)};
        mix.falloff = {emitter.law, emitter.falloff[0].at(signals), emitter.falloff[1].at(signals),
                       emitter.sound.sound_level};
    }
}

}  // namespace roomtone
