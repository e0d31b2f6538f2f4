// The part of VoicePool that works out how loud each voice would be, and so which are mixed.

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/render/voice_pool.h"

namespace roomtone {
namespace {

/// A voice that is playing holds its place against a rival of about its level, or the two would
/// swap back and forth. A new one-shot matters more than either.
float strength_of(const Voice& voice, Gain gain) {
    if (voice.is_new_one_shot()) {
        return gain.value * 2;
    }
    return gain.value * (voice.heard.gain.value > 0 ? 1.4F : 1);
}

}  // namespace

void VoicePool::locate(const MixPlan& plan, Faders& faders, float Fader::* level) noexcept {
    if (std::exchange(stretched_, plan.desk.scales_levels) || stretched_) {
        for (std::size_t i = 0; i < voices_.size(); ++i) {
            locator_.stretch(i, voices_[i].falloff.stretch(faders.of(*voices_[i].route).*level));
        }
    }
    locator_.locate(plan.listener, plan.camera, voices_.size());
}

Gain VoicePool::carried(std::size_t index, Faders& faders, float Fader::* level) const noexcept {
    const Voice& voice = voices_[index];
    if (voice.fixed_bearing) {
        return {};
    }
    if (voice.falloff.law == Falloff::Law::taper) {
        return locator_.gain(index);
    }
    return voice.falloff.gain_at(locator_.distance(index), faders.of(*voice.route).*level, inch_);
}

void VoicePool::choose_heard(const MixPlan& plan, Faders& faders) noexcept {
    unlayered_gains_.clear();
    if (plan.desk.layers_scale_levels) {
        locate(plan, faders, &Fader::unlayered_level);
        for (std::size_t i = 0; i < voices_.size(); ++i) {
            unlayered_gains_.push_back(voices_[i].mix.gain * carried(i, faders, &Fader::unlayered_level));
        }
    }
    locate(plan, faders, &Fader::level);

    claims_.clear();
    for (std::uint32_t i = 0; i < voices_.size(); ++i) {
        Voice& voice = voices_[i];

        SoundMix sound = voice.mix;
        voice.carried = carried(i, faders, &Fader::level);
        sound.gain = sound.gain * voice.carried;
        if (voice.shy && sound.gain.value > 0) {
            sound.gain.value *= static_cast<float>(
                1 - plan.disturbances->strength_at(voice.fixed_bearing ? plan.listener.position
                                                                       : locator_.position(i)));
        }
        const Gain unlayered = unlayered_gains_.empty() ? sound.gain : unlayered_gains_[i];
        if (sound.gain.value + unlayered.value == 0 || voice.released) {
            voice.walls.forget();
        } else {
            if (voice.falloff.law != Falloff::Law::taper && !voice.fixed_bearing) {
                sound.send = sound.send * voice.falloff.send_at(locator_.distance(i), inch_);
            }
            sound = faders.pass(sound, unlayered, voice.walls.step(voice.zoning, locator_.position(i), plan),
                                *voice.route);
            if (audible_or_zero(sound.gain).value > 0) {
                claims_.push_back({voice.priority, strength_of(voice, sound.gain), i, sound.gain});
            }
            voice.heard = sound;
        }
        voice.heard.gain = {0};
    }

    heard_count_ = std::min({claims_.size(), budget_, cap_.most});
    // Of two equally strong, the one that has played for longer gives way.
    const auto rank = [&](const Claim& claim) {
        return std::tuple(-claim.priority, -claim.strength, voices_[claim.voice].playhead.frame());
    };
    std::ranges::nth_element(claims_, claims_.begin() + static_cast<std::ptrdiff_t>(heard_count_), {}, rank);
    for (const Claim& claim : std::span(claims_).first(heard_count_)) {
        voices_[claim.voice].heard.gain = claim.gain;
    }
}

}  // namespace roomtone
