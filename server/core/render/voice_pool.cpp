#include "core/render/voice_pool.h"

#include <algorithm>

#include "core/base/random.h"

namespace roomtone {
namespace {

/// Room for one-shots that are fading out or out of earshot, beyond the budget.
constexpr std::size_t spare_slots = 1'024;
constexpr std::size_t prefetch_distance = 4;

std::size_t capacity_for(const Scene& scene) {
    return scene.emitters.size() + static_cast<std::size_t>(scene.world.max_voices) + spare_slots;
}

/// A voice that is playing holds its place against a rival of about its level, or the two would
/// swap back and forth. A new one-shot matters more than either.
float strength_of(const Voice& voice, Gain gain) {
    if (voice.is_new_one_shot()) {
        return gain.value * 2;
    }
    return gain.value * (voice.heard.value > 0 ? 1.4F : 1);
}

}  // namespace

VoicePool::VoicePool(const PreparedScene& prepared, std::uint64_t seed)
    : locator_(capacity_for(prepared.scene), prepared.scene.world.axes.metre),
      emitters_(prepared.scene.emitters.size()),
      budget_(static_cast<std::size_t>(prepared.scene.world.max_voices)) {
    voices_.reserve(capacity_for(prepared.scene));
    claims_.reserve(capacity_for(prepared.scene));
    for (std::size_t i = 0; i < emitters_; ++i) {
        Voice& voice = voices_.emplace_back();
        voice.clip = prepared.emitter_clips[i];
        voice.samples = voice.clip->channels.front();
        // Emitters of one clip would sound like a single, phasing source if they started together.
        if (!voice.clip->has_intro) {
            Random random(seed, prepared.scene.emitters[i].sound.path);
            voice.playhead.jump_to(voice.samples.size() - 1 - random.next() % voice.clip->loop_frames);
        }
    }
}

void VoicePool::start(const OneShot& shot) noexcept {
    const std::size_t channels = shot.clip->channels.size();
    for (std::size_t channel = 0; channel < channels; ++channel) {
        Voice* const voice = find_slot();
        if (!voice) {
            return;
        }
        *voice = {.clip = shot.clip,
                  .samples = shot.clip->channels[channel],
                  .mix = {.gain = shot.gain, .send = shot.send, .pitch = shot.pitch}};
        if (shot.position) {
            locator_.place(voice - voices_.data(), *shot.position, shot.full_within, shot.silent_beyond);
        } else {
            voice->fixed_bearing = bearing_of_channel(channel, channels);
        }
    }
}

Voice* VoicePool::find_slot() noexcept {
    if (voices_.size() < voices_.capacity()) {
        return &voices_.emplace_back();
    }
    const auto unheard = std::ranges::find_if(
        one_shots(), [](const Voice& voice) { return voice.strip.silent() && !voice.is_new_one_shot(); });
    return unheard == one_shots().end() ? nullptr : &*unheard;
}

void VoicePool::leave_place() noexcept {
    for (Voice& voice : one_shots()) {
        voice.released = voice.released || (!voice.fixed_bearing && voice.heard.value > 0);
    }
}

void VoicePool::release_one_shots() noexcept {
    for (Voice& voice : one_shots()) {
        voice.released = true;
    }
}

void VoicePool::clear() noexcept {
    voices_.resize(emitters_);
    for (Voice& voice : voices_) {
        voice.strip = {};
        voice.heard = {0};
    }
    heard_count_ = 0;
}

void VoicePool::render(const MixPlan& plan, StripMixer& mixer) noexcept {
    for (std::size_t i = 0; i < emitters_; ++i) {
        const EmitterMix& emitter = plan.emitters[i];
        voices_[i].mix = emitter.sound;
        locator_.place(i, emitter.position, emitter.full_within, emitter.silent_beyond);
    }
    locator_.locate(plan.listener, voices_.size());
    choose_heard();

    for (std::size_t i = 0; i < voices_.size(); ++i) {
        if (const std::size_t ahead = i + prefetch_distance;
            ahead < voices_.size() && voices_[ahead].heard.value > 0) {
            voices_[ahead].prefetch();
        }
        Voice& voice = voices_[i];
        const bool was_sounding = !voice.strip.silent();
        voice.playhead.change_speed(voice.mix.pitch * voice.clip->speed, was_sounding);
        if (was_sounding || voice.heard.value > 0) {
            voice.fetch(mixer.window());
            voice.playhead.read(
                mixer.window(),
                mixer.add(voice.strip, {.gain = voice.heard,
                                        .send = voice.mix.send,
                                        .lowpass = voice.mix.lowpass,
                                        .bearing = voice.fixed_bearing.value_or(locator_.bearing(i)),
                                        .sudden = voice.is_new_one_shot()}));
        }
        voice.advance();
    }
}

void VoicePool::choose_heard() noexcept {
    claims_.clear();
    for (std::uint32_t i = 0; i < voices_.size(); ++i) {
        Voice& voice = voices_[i];
        const Gain gain =
            audible_or_zero(voice.fixed_bearing ? voice.mix.gain : voice.mix.gain * locator_.gain(i));
        if (gain.value > 0 && !voice.released) {
            claims_.push_back({strength_of(voice, gain), i, gain});
        }
        voice.heard = {0};
    }
    heard_count_ = std::min(claims_.size(), budget_);
    // Of two equally strong, the one that has played for longer gives way.
    const auto rank = [&](const Claim& claim) {
        return std::pair(-claim.strength, voices_[claim.voice].playhead.frame());
    };
    std::ranges::nth_element(claims_, claims_.begin() + static_cast<std::ptrdiff_t>(heard_count_), {}, rank);
    for (const Claim& claim : std::span(claims_).first(heard_count_)) {
        voices_[claim.voice].heard = claim.gain;
    }
}

void VoicePool::remove_finished() noexcept {
    for (std::size_t i = voices_.size(); i-- > emitters_;) {
        if (voices_[i].released && voices_[i].strip.silent()) {
            locator_.move(voices_.size() - 1, i);
            std::swap(voices_[i], voices_.back());
            voices_.pop_back();
        }
    }
}

}  // namespace roomtone
