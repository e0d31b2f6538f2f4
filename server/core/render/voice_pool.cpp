#include "core/render/voice_pool.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/base/random.h"

namespace roomtone {
namespace {

/// Room for one-shots that are fading out or out of earshot, beyond the budget.
constexpr std::size_t spare_slots = 1'024;
constexpr std::size_t prefetch_distance = 4;
constexpr std::size_t page_batch = 16;

std::size_t capacity_for(const PreparedScene& prepared) {
    return prepared.scene.emitters.size() + prepared.peaks.voices + spare_slots;
}

/// A send that must move to another room first fades out of the one it is in.
void choose_room(Voice& voice, Bearing bearing, RoomPool& rooms) {
    const ReverbId of_zone = voice.walls.reverb().value_or(automatic_reverb);
    std::uint8_t room = RoomPool::listener;
    if (of_zone == no_reverb) {
        voice.heard.send = {0};
    } else if (of_zone != automatic_reverb) {
        room = rooms.claim(of_zone, voice.heard.gain, bearing);
    } else if (voice.reverb) {
        room = rooms.claim(*voice.reverb, voice.heard.gain, bearing);
    }
    if (voice.strip.sends_nothing()) {
        voice.room = room;
    } else if (voice.room != room) {
        voice.heard.send = {0};
    }
}

}  // namespace

VoicePool::VoicePool(const PreparedScene& prepared, std::uint64_t seed)
    : locator_(capacity_for(prepared), prepared.scene.world.axes.metre),
      is_swarm_(prepared.scene.callers.size()),
      scene_(prepared.scene),
      inch_(prepared.scene.world.axes.inch()),
      emitters_(prepared.scene.emitters.size()),
      budget_(static_cast<std::size_t>(prepared.scene.world.max_voices)) {
    voices_.reserve(capacity_for(prepared));
    claims_.reserve(capacity_for(prepared));
    unlayered_gains_.reserve(capacity_for(prepared));
    emitters_with_reverb_.reserve(limits::objects_with_rays);
    for (auto& voices : sounding_) {
        voices.reserve(capacity_for(prepared));
    }
    for (const Swarm& swarm : scene_.swarms) {
        is_swarm_[index_of(swarm.caller)] = true;
    }
    for (std::size_t i = 0; i < emitters_; ++i) {
        Voice& voice = voices_.emplace_back();
        voice.clip = prepared.emitter_clips[i];
        voice.samples = voice.clip->channels.front();
        voice.route = prepared.scene.emitters[i].route;
        voice.zoning = prepared.scene.emitters[i].sound.zoning;
        voice.priority = static_cast<float>(prepared.scene.emitters[i].sound.priority);
        voice.shy = prepared.scene.emitters[i].sound.shy;
        // Emitters of one clip would sound like a single, phasing source if they started together.
        if (!voice.clip->has_intro) {
            Random random(seed, prepared.scene.emitters[i].sound.path);
            voice.playhead.jump_to(voice.samples.size() - 1 - random.next() % voice.clip->loop_frames);
        }
    }
}

void VoicePool::start(const Start& start, std::uint32_t serial) noexcept {
    const auto& [sound, loop, track] = start;
    if (sound.clip->loop_frames == 0 && !(sound.caller && is_swarm_[index_of(*sound.caller)])) {
        starts_.ring[starts_.count++ % starts_.ring.size()] = {sound.clip.get(), sound.caller};
    }
    const std::size_t channels = sound.clip->channels.size();
    for (std::size_t channel = 0; channel < channels; ++channel) {
        Voice* const voice = find_slot();
        if (!voice) {
            return;
        }
        *voice = {
            .clip = sound.clip,
            .samples = sound.clip->channels[channel],
            .mix = {.gain = sound.gain, .send = sound.send, .pitch = sound.pitch, .lowpass = sound.lowpass},
            .caller = sound.caller,
            .falloff = sound.falloff,
            .route = sound.route,
            .zoning = sound.zoning,
            .reverb = sound.reverb,
            .loop = loop,
            .track = track,
            .serial = serial};
        voice->own = voice->mix;
        voice->playhead.jump_to(sound.first_frame);
        follow_settings(*voice);
        if (sound.position) {
            locator_.place(voice - voices_.data(), *sound.position, sound.falloff.full_within,
                           sound.falloff.silent_beyond);
        } else {
            voice->fixed_bearing = bearing_of_channel(channel, channels);
            voice->spread = spread_of_channel(channel, channels);
        }
    }
}

void VoicePool::follow_settings(Voice& voice) const noexcept {
    if (voice.caller) {
        const Sound& settings = scene_.caller(*voice.caller).sound;
        voice.priority = static_cast<float>(settings.priority);
        voice.shy = settings.shy;
    }
}

Voice* VoicePool::find_slot() noexcept {
    if (voices_.size() < voices_.capacity()) {
        return &voices_.emplace_back();
    }
    while (searched_ < started().size()) {
        if (Voice& voice = started()[searched_++];
            voice.strip.silent() && !voice.loops() && !voice.is_new_one_shot()) {
            return &voice;
        }
    }
    return nullptr;
}

void VoicePool::leave_place() noexcept {
    for (Voice& voice : started()) {
        voice.released = voice.released || (!voice.loops() && !voice.fixed_bearing &&
                                            (voice.heard.gain.value > 0 || voice.held || voice.caller));
    }
}

void VoicePool::release_one_shots() noexcept {
    for (Voice& voice : started()) {
        voice.released = voice.released || !voice.loops();
    }
}

void VoicePool::clear() noexcept {
    for (Voice& voice : voices_) {
        voice.strip = {};
        voice.heard.gain = {0};
    }
    remove_finished();
    heard_count_ = 0;
}

void VoicePool::render(const MixPlan& plan, Faders& faders, RoomPool& rooms, StripMixer& mixer,
                       Block& out) noexcept {
    follow(plan);
    choose_heard(plan, faders);

    for (std::uint32_t i = 0; i < voices_.size(); ++i) {
        Voice& voice = voices_[i];
        const bool was_sounding = !voice.strip.silent();
        voice.held = plan.desk.holds(*voice.route);
        voice.playhead.change_speed(voice.mix.pitch * voice.clip->speed, was_sounding);
        if (was_sounding || voice.heard.gain.value > 0) {
            choose_room(voice, voice.fixed_bearing.value_or(locator_.bearing(i)), rooms);
            sounding_[voice.room].push_back(i);
        } else if (!voice.held) {
            voice.advance();
        }
    }
    for (std::uint8_t room = RoomPool::listener + 1; room-- > 0;) {
        if (!sounding_[room].empty()) {
            mixer.aim_at(out, &rooms.send(room));
            mix(sounding_[room], mixer);
            sounding_[room].clear();
        }
    }
}

void VoicePool::mix(std::span<const std::uint32_t> voices, StripMixer& mixer) noexcept {
    for (std::size_t i = 0; i < voices.size(); ++i) {
        // Each voice reads from a page of its own. Asked for together, they are looked up side by side.
        if (i % page_batch == 0) {
            for (std::size_t next = i + page_batch; next < std::min(i + 2 * page_batch, voices.size());
                 ++next) {
                voices_[voices[next]].prefetch_page();
            }
        }
        if (i + prefetch_distance < voices.size()) {
            voices_[voices[i + prefetch_distance]].prefetch();
        }
        Voice& voice = voices_[voices[i]];
        voice.playhead.read(
            std::bind_front(&Voice::fetch, &voice), mixer.scratch(),
            mixer.add(voice.strip, {.gain = voice.heard.gain,
                                    .send = voice.heard.send,
                                    .lowpass = voice.heard.lowpass,
                                    .wall_lpf = voice.heard.wall_lpf,
                                    .bearing = voice.fixed_bearing.value_or(locator_.bearing(voices[i])),
                                    .spread = voice.spread,
                                    .sudden = voice.is_new_one_shot()}));
        voice.advance();
    }
}

void VoicePool::follow(const MixPlan& plan) noexcept {
    for (const auto& [index, sound, position, falloff] : plan.emitters) {
        Voice& voice = voices_[index];
        voice.mix = sound;
        voice.falloff = falloff;
        if (position != locator_.position(index)) {
            voice.walls.note_move();
        }
        locator_.place(index, position, falloff.full_within, falloff.silent_beyond);
    }
    for (const std::size_t emitter : emitters_with_reverb_) {
        voices_[emitter].reverb.reset();
    }
    emitters_with_reverb_.clear();
    for (const auto& [emitter, reverb] : plan.emitter_reverbs) {
        voices_[emitters_with_reverb_.emplace_back(emitter)].reverb = reverb;
    }
    for (const Start& each : plan.starts) {
        const std::uint32_t serial = each.track ? plan.tracks[*each.track].serial : 0;
        start(each, each.loop ? plan.loops[*each.loop].serial : serial);
    }
    for (std::size_t i = emitters_; i < voices_.size(); ++i) {
        if (Voice& voice = voices_[i]; voice.caller) {
            follow_caller(i, plan);
        } else if (voice.loop) {
            const LoopMix& loop = plan.loops[*voice.loop];
            voice.released = loop.serial != voice.serial;
            voice.mix.gain = loop.gain;
            voice.falloff = loop.falloff;
            voice.route = loop.route;
        }
    }
}

void VoicePool::follow_caller(std::size_t index, const MixPlan& plan) noexcept {
    Voice& voice = voices_[index];
    const SoundMix& caller = plan.callers[index_of(*voice.caller)];
    SoundMix own = voice.own;
    if (voice.track && plan.tracks[*voice.track].serial != voice.serial) {
        voice.track.reset();
        voice.released = voice.released || voice.loops();
    } else if (voice.track) {
        const TrackMix& track = plan.tracks[*voice.track];
        voice.released = voice.released || track.stopped;
        voice.reverb = track.reverb;
        own.gain = own.gain * track.gain;
        own.pitch *= track.pitch;
        if (!voice.fixed_bearing && track.position != locator_.position(index)) {
            locator_.place(index, track.position, voice.falloff.full_within, voice.falloff.silent_beyond);
            voice.walls.note_move();
        }
    }
    voice.mix = {
        .gain = own.gain * caller.gain,
        .send = own.send * caller.send,
        .pitch = std::clamp(own.pitch * caller.pitch, float{limits::min_pitch}, float{limits::max_pitch}),
        .lowpass = std::min(own.lowpass, caller.lowpass),
        .soloed = caller.soloed};
}

void VoicePool::remove_finished() noexcept {
    searched_ = 0;
    for (std::size_t i = voices_.size(); i-- > emitters_;) {
        if (voices_[i].released && voices_[i].strip.silent()) {
            locator_.move(voices_.size() - 1, i);
            std::swap(voices_[i], voices_.back());
            voices_.pop_back();
        }
    }
}

void VoicePool::report(Report& report) const noexcept {
    report.voices_heard = heard_count_;
    report.starts = starts_;
    for (std::size_t i = 0; i < emitters_; ++i) {
        report.emitters[i] = {voices_[i].heard.gain, voices_[i].walls.volume(), voices_[i].carried};
    }
    report.voices_placed = 0;
    for (std::uint32_t i = 0; i < voices_.size() && report.voices_placed < report.voices.size(); ++i) {
        if (const Voice& voice = voices_[i]; voice.heard.gain.value > 0 && !voice.fixed_bearing) {
            report.voices[report.voices_placed++] = {locator_.position(i), voice.heard.gain,
                                                     i < emitters_ ? std::optional(i) : std::nullopt,
                                                     voice.caller};
        }
    }
}

}  // namespace roomtone
