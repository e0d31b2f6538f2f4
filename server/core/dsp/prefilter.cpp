#include "core/dsp/prefilter.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numbers>

#include "core/base/limits.h"
#include "core/base/units.h"

namespace roomtone {
namespace {

// These three are minimax fits to the interpolator. Up to 8 kHz, the error of the whole is
// under -81 dB at every fraction of a frame.

/// Flat to 18 kHz. Its images of the sound up to 20 kHz are under -60 dB; those of the rest stay above
/// 20 kHz, at the speeds that it is used for.
constexpr std::array<float, open_prefilter_taps> open{6.955794430F,  -4.680154515F, 2.526614011F,
                                                      -1.152507579F, 0.429216983F,  -0.120175360F,
                                                      0.021760502F,  -0.001805685F};
constexpr float slowest_open = 0.835F;
constexpr float fastest_open = 1.002F;

/// Flat to 16 kHz, and under -60 dB from 22.4 kHz, as are all its images.
constexpr std::array<float, steep_prefilter_taps> steep{
    2.405985263F, -0.497209182F, -0.694271788F, 0.855136937F,  -0.492622424F, 0.086874458F,
    0.126064617F, -0.144909897F, 0.080668529F,  -0.025660803F, 0.003784028F};
constexpr float fastest_steep = 1.25F;

/// Flat to 14.5 kHz. At speeds of 1/3, 1/2 and 2/3, images land on each other; their sum is under -60 dB.
constexpr std::array<float, steep_prefilter_taps> slow{
    1.754363439F, -0.001232366F, -0.816724112F, 0.610256102F,  -0.089359443F, -0.234142002F,
    0.263021302F, -0.150934629F, 0.051673572F,  -0.009454720F, 0.000551906F};
constexpr float fastest_slow = 0.7F;

struct Narrow {
    float fastest = 0;
    std::size_t reach = 0;
    std::array<float, max_prefilter_reach + 1> taps{};
};

/// `open` behind a Kaiser low-pass, which passes what comes out under 16.5 kHz and stops what would come out
/// over 28 kHz, by 92 dB.
Narrow narrow_for(double fastest) noexcept {
    constexpr double beta = 9.2;
    const double cutoff = (16'500 + 28'000) / fastest / sample_rate;
    const auto reach = static_cast<int>(std::ceil(12.2 * fastest));
    const auto lowpass = [&](int tap) {
        if (std::abs(tap) > reach) {
            return 0.0;
        }
        const double sinc =
            tap == 0 ? cutoff : std::sin(std::numbers::pi * cutoff * tap) / (std::numbers::pi * tap);
        const double edge = static_cast<double>(tap) / reach;
        return sinc * std::cyl_bessel_i(0, beta * std::sqrt(1 - edge * edge)) / std::cyl_bessel_i(0, beta);
    };

    constexpr int open_reach = open.size() - 1;
    Narrow narrow{static_cast<float>(fastest), static_cast<std::size_t>(reach + open_reach)};
    assert(narrow.reach <= max_prefilter_reach);
    std::array<double, 2 * (max_prefilter_reach + open_reach)> around{};
    for (int tap = -open_reach; tap <= reach; ++tap) {
        around[tap + open_reach] = lowpass(tap);
    }
    for (std::size_t tap = 0; tap <= narrow.reach; ++tap) {
        double sum = 0;
        for (int i = -open_reach; i <= open_reach; ++i) {
            sum += open[std::abs(i)] * around[tap + open_reach + i];
        }
        narrow.taps[tap] = static_cast<float>(sum);
    }
    return narrow;
}

/// In even steps of pitch, up to the highest.
const auto narrows = []() noexcept {
    std::array<Narrow, 12> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const double part = static_cast<double>(i + 1) / all.size();
        all[i] = narrow_for(fastest_steep * std::pow(limits::max_pitch / fastest_steep, part));
    }
    return all;
}();

}  // namespace

std::span<const float> prefilter_for(float speed) noexcept {
    if (speed >= slowest_open && speed <= fastest_open) {
        return open;
    }
    if (speed <= fastest_steep) {
        return speed <= fastest_slow ? slow : steep;
    }
    const Narrow& narrow =
        *std::ranges::lower_bound(narrows.begin(), narrows.end() - 1, speed, {}, &Narrow::fastest);
    return std::span(narrow.taps).first(narrow.reach + 1);
}

}  // namespace roomtone
