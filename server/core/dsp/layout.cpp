#include "core/dsp/layout.h"

#include <cmath>
#include <numbers>

namespace roomtone {
namespace {

constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
constexpr Bearing everywhere{0, 0};
constexpr Bearing left{-1, 0};
constexpr Bearing right{1, 0};
constexpr Bearing centre{0, 1};
constexpr Bearing front_left{-diagonal, diagonal};
constexpr Bearing front_right{diagonal, diagonal};
constexpr Bearing rear_left{-diagonal, -diagonal};
constexpr Bearing rear_right{diagonal, -diagonal};

constexpr std::array quad{front_left, front_right, rear_left, rear_right};
constexpr std::array five{front_left, front_right, centre, rear_left, rear_right};
constexpr std::array surround{front_left, front_right, centre, everywhere,
                              rear_left,  rear_right,  left,   right};

}  // namespace

Bearing bearing_of_channel(std::size_t index, std::size_t count) noexcept {
    switch (count) {
        case 1:
            return everywhere;
        case 2:
            return index == 0 ? left : right;
        case 4:
            return quad[index];
        case 5:
            return five[index];
        case 6:
        case 8:
            return surround[index];
        default:
            return bearing_at(360 * (static_cast<float>(index) - 0.5F) / static_cast<float>(count));
    }
}

Bearing bearing_at(float degrees) noexcept {
    const double angle = degrees * std::numbers::pi / 180;
    // Rounding would leave a trace of a sound straight ahead in the speakers beside it.
    const auto tidy = [](double value) { return std::abs(value) < 1e-9 ? 0 : static_cast<float>(value); };
    return {tidy(std::sin(angle)), tidy(std::cos(angle))};
}

}  // namespace roomtone
