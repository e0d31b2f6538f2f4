#pragma once

#include <algorithm>

#include "support/studio.h"

namespace roomtone::test {

/// Of the one sample in tick.wav, when it is played at 0.
inline constexpr double tick_time = 0.0085;

inline Studio& with_tick(Studio& studio) {
    Samples tick(240);
    tick[120] = 0.25;
    return studio.sound("tick.wav", {tick});
}

inline Take answer_to_tick(std::string_view scene, Fields world, double seconds) {
    Studio studio(scene);
    return with_tick(studio).render(standing(world).at(0, play("tick.wav")), seconds);
}

inline double mid_band_decay(const Recording& take, double from = 0.012) {
    return take.after(from).above(500).below(2'000).decay_seconds();
}

/// Of the loudest sample between two times after the tick.
inline double peak_time(const Recording& take, double from, double to) {
    const Recording part = take.between(tick_time + from, tick_time + to);
    const auto loudness = [](float sample) { return std::abs(sample); };
    const Samples& first = part.channels.front();
    return from +
           static_cast<double>(std::ranges::max_element(first, {}, loudness) - first.begin()) / sample_rate;
}

}  // namespace roomtone::test
