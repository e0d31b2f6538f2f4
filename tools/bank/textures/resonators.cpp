#include "bank/textures/resonators.h"

#include <numbers>
#include <utility>

namespace roomtone::bank {

Signal strike(std::span<const Mode> modes) {
    Signal ringing;
    for (const Mode& mode : modes) {
        if (mode.hertz > 0.42 * sample_rate) {
            continue;
        }
        const std::size_t frames = frames_in(mode.decay) + 2;
        const double kept = std::pow(1e-3, 1 / static_cast<double>(frames));
        const double angle = 2 * std::numbers::pi * mode.hertz / sample_rate;
        const double feedback = 2 * kept * std::cos(angle);
        ringing.resize(std::max(ringing.size(), frames));
        double before = 0;
        double now = mode.gain * std::sin(angle);
        for (std::size_t frame = 1; frame < frames; ++frame) {
            ringing[frame] += static_cast<float>(now);
            before = std::exchange(now, feedback * now - kept * kept * before);
        }
    }
    return ringing;
}

Signal strike(const Mode& lowest, std::span<const double> ratios, Random& random) {
    std::vector<Mode> modes;
    modes.reserve(ratios.size());
    for (const double ratio : ratios) {
        modes.push_back({lowest.hertz * ratio * random.between(0.98, 1.02), lowest.decay / std::sqrt(ratio),
                         lowest.gain * hiss(random)});
    }
    return strike(modes);
}

Signal bubble(double radius_mm, double rise) {
    const double hertz = 3260 / radius_mm;
    // Heat flow and radiation damp it, by this many nepers a second.
    const double damping = 0.043 * hertz + 0.0014 * hertz * std::sqrt(hertz);
    const double seconds = 6 / damping;
    const double kept = std::exp(-damping / sample_rate);
    double amplitude = 1;
    return synthesise(frames_in(seconds), [&](double progress, std::size_t) {
        amplitude *= kept;
        const double turns = hertz * seconds * progress * (1 + rise * progress / 2);
        return sine(turns) * amplitude * ease(turns) * ease((1 - progress) * 5);
    });
}

}  // namespace roomtone::bank
