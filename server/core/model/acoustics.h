#pragma once

#include <array>
#include <span>

#include "core/base/units.h"
#include "core/base/vec3.h"
#include "core/model/ids.h"

namespace roomtone {

/// One echo of what is sent to a reverb.
struct Reflection {
    Vec3 direction;  ///< On the game's axes.
    Seconds delay{};
    Gain gain;
    /// The gain at 5 kHz, on top of that.
    float lpf = 1;
};

/// The dense part of a reverb.
struct Tail {
    /// What it takes to begin, even with no pre-delay: the reverb's shortest line.
    static constexpr Seconds onset{0.009};

    Bands<Seconds> decay;
    Gain level{0};
    Seconds pre_delay{};
};

struct Acoustics {
    static constexpr Seconds longest_delay{0.5};

    Tail tail;
    std::array<Reflection, 8> echoes{};
    std::size_t echo_count = 0;

    [[nodiscard]] std::span<const Reflection> reflections() const noexcept {
        return std::span(echoes).first(echo_count);
    }
    /// One that is too late, too faint or one too many is left out.
    void add(const Reflection& reflection) noexcept {
        if (echo_count < echoes.size() && reflection.delay <= longest_delay &&
            reflection.gain.value > 1e-3F) {
            echoes[echo_count++] = reflection;
        }
    }
};

/// What a running reverb is shared by: one of the scene's, or a kind of place that rays have found.
enum class RoomKey : std::uint32_t {};

inline constexpr std::uint32_t first_ray_key = 0x8000'0000;

[[nodiscard]] constexpr RoomKey key_of(ReverbId id) noexcept {
    return static_cast<RoomKey>(id);
}

/// The reverb of the place where a sound is, if that is not the listener's.
struct OwnReverb {
    RoomKey key{};
    Tail tail;
};

struct EmitterReverb {
    std::size_t emitter = 0;
    OwnReverb reverb;
};

}  // namespace roomtone
