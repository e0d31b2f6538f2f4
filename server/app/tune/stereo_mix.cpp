#include "app/tune/stereo_mix.h"

#include <numbers>

namespace roomtone {
namespace {

/// Each side goes to its own, and the centre and the LFE to both. More than one speaker a side is 3 dB down.
std::array<float, 2> stereo_gains(Role role, const Layout& layout) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    const float gain = layout.speakers < quad_layout.speakers ? 1 : half_power;
    switch (role) {
        case Role::front_left:
        case Role::rear_left:
        case Role::side_left:
            return {gain, 0};
        case Role::front_right:
        case Role::rear_right:
        case Role::side_right:
            return {0, gain};
        default:
            return {gain * half_power, gain * half_power};
    }
}

}  // namespace

std::vector<std::int16_t> in_stereo(const std::vector<float>& interleaved, const Layout& layout) {
    std::array<std::array<float, 2>, max_speakers> gains{};
    std::ranges::transform(layout.channels(), gains.begin(),
                           [&](const Speaker& speaker) { return stereo_gains(speaker.role, layout); });
    std::vector<std::int16_t> stereo;
    for (std::size_t frame = 0; frame < interleaved.size(); frame += layout.speakers) {
        for (const std::size_t side : {0, 1}) {
            float sum = 0;
            for (std::size_t speaker = 0; speaker < layout.speakers; ++speaker) {
                sum += interleaved[frame + speaker] * gains[speaker][side];
            }
            stereo.push_back(static_cast<std::int16_t>(
                std::clamp<long>(std::lrint(sum * INT16_MAX), INT16_MIN, INT16_MAX)));
        }
    }
    return stereo;
}

}  // namespace roomtone
