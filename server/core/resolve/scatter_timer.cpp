#include "core/resolve/scatter_timer.h"

#include <numbers>

namespace roomtone {
namespace {

/// Source would play a sound with no interval in every frame.
constexpr Seconds shortest_interval{0.1};

Seconds draw_interval(Scatter& scatter) {
    return std::max(Seconds{scatter.every.draw(scatter.random)}, shortest_interval);
}

}  // namespace

void begin_scatter(Scatter& scatter) noexcept {
    scatter.wait = draw_interval(scatter) / 2;
}

std::optional<Playback> step_scatter(Scatter& scatter, const Pose& listener) noexcept {
    scatter.wait -= block_time;
    if (scatter.wait >= -block_time / 2) {
        return std::nullopt;
    }
    scatter.wait += draw_interval(scatter);

    Random& random = scatter.random;
    Playback sound = scatter.choices[random.next() % scatter.choices.size()];
    sound.gain = {static_cast<float>(std::min(scatter.volume.draw(random), 1.0))};
    sound.pitch = pitch_of_percent(scatter.pitch.draw(random));
    sound.falloff.sound_level = std::floor(scatter.level.draw(random));
    if (scatter.distance > 0) {
        sound.position = Around{scatter.distance, random.between(0, 2 * std::numbers::pi)}.from(listener);
    }
    return sound.clip && sound.gain.value > 0 ? std::optional(std::move(sound)) : std::nullopt;
}

}  // namespace roomtone
