#include "core/resolve/random_sound.h"

#include <numbers>

namespace roomtone {
namespace {

/// Source would play a sound with no interval in every frame.
constexpr Seconds shortest_interval{0.1};

Seconds draw_interval(RandomSound& sounds) {
    return std::max(Seconds{sounds.every.draw(sounds.random)}, shortest_interval);
}

}  // namespace

void begin_random_sound(RandomSound& sounds) noexcept {
    sounds.wait = draw_interval(sounds) / 2;
}

std::optional<Playback> step_random_sound(RandomSound& sounds, const Pose& listener) noexcept {
    sounds.wait -= block_time;
    if (sounds.wait >= -block_time / 2) {
        return std::nullopt;
    }
    sounds.wait += draw_interval(sounds);

    Random& random = sounds.random;
    Playback sound = sounds.choices[random.next() % sounds.choices.size()];
    sound.gain = {static_cast<float>(std::min(sounds.volume.draw(random), 1.0))};
    sound.pitch = pitch_of_percent(sounds.pitch.draw(random));
    sound.falloff.sound_level = std::floor(sounds.level.draw(random));
    if (sounds.distance > 0) {
        sound.position = Around{sounds.distance, random.between(0, 2 * std::numbers::pi)}.from(listener);
    }
    return sound.clip && sound.gain.value > 0 ? std::optional(std::move(sound)) : std::nullopt;
}

}  // namespace roomtone
