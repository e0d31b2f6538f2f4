#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <compare>
#include <cstddef>

namespace roomtone {

using Seconds = std::chrono::duration<double>;

inline constexpr int sample_rate = 48'000;
inline constexpr std::size_t block_frames = 256;
inline constexpr Seconds block_time{static_cast<double>(block_frames) / sample_rate};

inline constexpr double speed_of_sound = 343;  ///< In metres a second.

struct Hertz {
    float value = 0;
    auto operator<=>(const Hertz&) const = default;
};

/// A low-pass set here is out of the signal path.
inline constexpr Hertz open_lowpass{20'000};

/// A factor on amplitude.
struct Gain {
    float value = 1;
    friend constexpr Gain operator*(Gain a, Gain b) noexcept { return {a.value * b.value}; }
};

struct Decibels {
    double value = 0;
};

[[nodiscard]] inline Gain to_gain(Decibels level) noexcept {
    return {static_cast<float>(std::pow(10.0, level.value / 20))};
}

[[nodiscard]] inline Decibels to_decibels(Gain gain) noexcept {
    return {20 * std::log10(static_cast<double>(gain.value))};
}

/// Weights are shares of power, so sounds whose weights sum to one keep a constant level.
[[nodiscard]] inline Gain gain_of_weight(double weight) noexcept {
    return {static_cast<float>(std::sqrt(weight))};
}

/// One value for each band of the acoustics: about 125 Hz, 1 kHz and 8 kHz.
template <typename T>
struct Bands {
    T low{};
    T mid{};
    T high{};

    bool operator==(const Bands&) const = default;
};

template <typename T>
inline constexpr std::array all_bands{&Bands<T>::low, &Bands<T>::mid, &Bands<T>::high};

}  // namespace roomtone
