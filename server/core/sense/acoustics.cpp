#include "core/sense/acoustics.h"

#include <algorithm>

namespace roomtone {
namespace {

/// The share of power that a metre of air takes, at 20 °C and 50% humidity.
constexpr Bands<double> air_loss{0.0001, 0.0011, 0.024};

/// Eyring's formula, with an opening as a surface that absorbs everything.
Seconds decay_in_band(const Survey& place, double absorption, double air) {
    const double reflected = std::clamp((1 - place.open) * (1 - absorption), 1e-6, 1.0);
    const double loss_per_metre = -std::log(reflected) / std::max(place.mean_free_path, 0.01) + air;
    return Seconds{std::clamp(std::log(1e6) / (speed_of_sound * loss_per_metre), 0.1, 20.0)};
}

/// A sound that has come `path` metres by way of a wall, against the same one 2 m from the listener.
Reflection reflection(Vec3 direction, double path, double power, const Bands<double>& absorption) {
    // Walls close by would colour everything, if they answered in full.
    constexpr double loudest = 0.35;
    const double highs =
        (1 - absorption.high) / std::max(1 - absorption.mid, 0.01) * std::exp(-air_loss.high * path / 2);
    return {direction,
            Seconds{path / speed_of_sound},
            {static_cast<float>(std::min(2 / (2 + path), loudest) * std::sqrt(power * (1 - absorption.mid)))},
            static_cast<float>(std::sqrt(std::min(highs, 1.0)))};
}

void add_slap_back(const Outline::Wall& a, const Outline::Wall& b, double share, const Axes& axes,
                   Acoustics& acoustics) {
    const double across = 2 * (a.distance + b.distance);
    for (const auto& [last, other] : {std::pair{&a, &b}, {&b, &a}}) {
        // Between two long walls, sound spreads more slowly than in the open.
        const double power = 2 * share * a.cover * b.cover * (1 - other->material->absorption.mid);
        const Bands<double>& absorption = last->material->absorption;
        acoustics.add(reflection(axes.up_last(last->direction), across, power, absorption));
        acoustics.add(reflection(axes.up_last(last->direction), across + 2 * last->distance,
                                 power * (1 - absorption.mid), absorption));
    }
}

}  // namespace

Tail tail_of(const Survey& place) noexcept {
    const Seconds mid = decay_in_band(place, place.absorption.mid, air_loss.mid);
    // A live room is wetter than a dead one, but the reverb never drowns the sound itself.
    const double liveness = 0.7 * (mid / (mid + Seconds{1.5}));
    return {.decay = {decay_in_band(place, place.absorption.low, air_loss.low), mid,
                      std::min(decay_in_band(place, place.absorption.high, air_loss.high), mid)},
            .level = gain_of_weight(liveness),
            .pre_delay = std::clamp(Seconds{place.mean_free_path / speed_of_sound} - Tail::onset, Seconds{},
                                    Seconds{0.09})};
}

Acoustics acoustics_of(const Survey& place, std::span<const Outline::Wall> walls, double ceiling,
                       const Axes& axes) {
    Acoustics acoustics{tail_of(place)};
    for (const Outline::Wall& wall : walls) {
        acoustics.add(reflection(axes.up_last(wall.direction), 2 * wall.distance, wall.cover,
                                 wall.material->absorption));
    }
    acoustics.add(reflection(axes.world.up, 2 * ceiling, place.roofed, place.absorption));
    // In a room they are the start of its decay, and must not outweigh the rest of it.
    double power = 1e-12;
    for (const Reflection& echo : acoustics.reflections()) {
        power += std::pow(echo.gain.value, 2);
    }
    const double in_a_room = std::min(acoustics.tail.level.value / std::sqrt(power), 1.0);
    for (Reflection& echo : acoustics.echoes) {
        echo.gain.value *= static_cast<float>(std::lerp(1.0, in_a_room, place.roofed));
    }

    for (std::size_t a = 0; a < walls.size(); ++a) {
        for (const Outline::Wall& b : walls.first(a)) {
            if (dot(walls[a].direction, b.direction) < -0.9) {
                add_slap_back(b, walls[a], 1 - place.roofed, axes, acoustics);
            }
        }
    }
    return acoustics;
}

std::optional<OwnReverb> own_reverb_of(const Survey& place) noexcept {
    if (place.indoor < 0.6) {
        return std::nullopt;
    }
    Tail tail = tail_of(place);
    tail.level = tail.level * Gain{static_cast<float>(place.indoor)};
    // Places whose decays are within a third of an octave share a reverb.
    const auto step = static_cast<std::uint32_t>(std::lround(3 * std::log2(tail.decay.mid / Seconds{0.1})));
    return OwnReverb{RoomKey{first_ray_key + step}, tail};
}

}  // namespace roomtone
