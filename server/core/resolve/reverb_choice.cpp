#include "core/resolve/reverb_choice.h"

#include <utility>

#include "core/sense/acoustics.h"

namespace roomtone {
namespace {

/// Several reverbs as one: their powers add, and the louder has more say in the decay.
class Blend {
public:
    /// It takes `weight` of what the earlier ones left.
    void add(const Acoustics& part, double weight) noexcept {
        const double power = unclaimed_ * weight * part.level.value * part.level.value;
        unclaimed_ *= 1 - weight;
        power_ += power;
        if (power > 0) {
            const auto towards = [&](Seconds from, Seconds to) {
                return Seconds{std::lerp(from.count(), to.count(), power / power_)};
            };
            decay_ = {towards(decay_.low, part.decay.low), towards(decay_.mid, part.decay.mid),
                      towards(decay_.high, part.decay.high)};
        }
    }

    [[nodiscard]] Acoustics result() const noexcept { return {decay_, gain_of_weight(power_)}; }

private:
    double unclaimed_ = 1;
    double power_ = 0;
    Bands<Seconds> decay_;
};

}  // namespace

const Acoustics& ReverbChoice::step(const Senses& senses, std::optional<SoundscapeId> soundscape) noexcept {
    Blend blend;
    for (const ZoneSensor::Presence& presence : senses.zones().present()) {
        if (const auto reverb = senses.zones().map()[presence.zone].reverb) {
            blend.add(of_setting(reverb, senses), presence.weight);
        }
    }
    blend.add(outside_zones(senses, soundscape), 1);
    follow(blend.result());
    return acoustics_;
}

void ReverbChoice::forget() noexcept {
    jumping_ = true;
}

Acoustics ReverbChoice::of_setting(std::optional<ReverbId> id, const Senses& senses) const noexcept {
    if (id.value_or(automatic_reverb) == automatic_reverb && senses.place()) {
        return acoustics_of(*senses.place());
    }
    if (!id || scene_.reverbs[*id].level_db == limits::min_gain_db) {
        return {};
    }
    const ReverbSetting& reverb = scene_.reverbs[*id];
    const Seconds decay{reverb.decay};
    return {{decay, decay, decay * (1 - reverb.damping)}, to_gain(Decibels{reverb.level_db})};
}

Acoustics ReverbChoice::outside_zones(const Senses& senses, std::optional<SoundscapeId> soundscape) noexcept {
    const bool changed = std::exchange(last_soundscape_, soundscape) != soundscape;
    if (!senses.world().soundscape || (jumping_ && changed)) {
        inherited_.reset();
    }
    if (!soundscape) {
        return of_setting(scene_.world.outside.reverb, senses);
    }
    const Soundscape& playing = scene_.soundscapes[*soundscape];
    inherited_ = playing.reverb ? playing.reverb : inherited_;
    Acoustics acoustics = of_setting(inherited_ ? inherited_ : scene_.world.outside.reverb, senses);
    acoustics.level = acoustics.level * playing.reverb_gain;
    return acoustics;
}

void ReverbChoice::follow(const Acoustics& target) noexcept {
    const Smoothing smoothing = std::exchange(jumping_, false) ? Smoothing{} : room_change_;
    // With no reverb called for, the decay stays as it was for the tail that is still ringing.
    if (target.level.value > 0) {
        const auto step = [&](Seconds now, Seconds goal) {
            return acoustics_.level.value == 0 ? goal : Seconds{smoothing.step(now.count(), goal.count())};
        };
        acoustics_.decay = {step(acoustics_.decay.low, target.decay.low),
                            step(acoustics_.decay.mid, target.decay.mid),
                            step(acoustics_.decay.high, target.decay.high)};
    }
    acoustics_.level.value = static_cast<float>(smoothing.step(acoustics_.level.value, target.level.value));
}

}  // namespace roomtone
