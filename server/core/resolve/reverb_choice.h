#pragma once

#include "core/model/mix_plan.h"
#include "core/sense/senses.h"

namespace roomtone {

/// The listener's reverb comes from the first that applies: a zone, the soundscape, the world, the rays.
class ReverbChoice {
public:
    explicit ReverbChoice(const Scene& scene) noexcept : scene_(scene) {}

    /// Once a block.
    [[nodiscard]] const Acoustics& step(const Senses& senses,
                                        std::optional<SoundscapeId> soundscape) noexcept;
    /// The next step jumps to the new place's.
    void forget() noexcept;

private:
    [[nodiscard]] Acoustics of_setting(std::optional<ReverbId> id, const Senses& senses) const noexcept;
    [[nodiscard]] Acoustics outside_zones(const Senses& senses,
                                          std::optional<SoundscapeId> soundscape) noexcept;
    void follow(const Acoustics& target) noexcept;

    const Scene& scene_;
    Acoustics acoustics_;
    /// As in Source, a soundscape that the game picks keeps the reverb of the last, unless it has its own.
    std::optional<ReverbId> inherited_;
    std::optional<SoundscapeId> last_soundscape_;
    Smoothing room_change_{Seconds{0.5}, Seconds{0.5}};
    bool jumping_ = true;
};

}  // namespace roomtone
