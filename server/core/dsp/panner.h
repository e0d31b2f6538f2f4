#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/dsp/layout.h"

namespace roomtone {

/// One value for each of the sounds that go through the kernels together.
using Lanes = std::array<float, max_lanes>;

/// How a sound takes up the speakers around its bearing.
enum class Spread : std::uint8_t {
    /// The two on either side of it.
    point,
    /// All those on that half of the room, as for one channel of a stereo file.
    side,
    /// The LFE alone, if there is one.
    lfe,
};

/// That of channel `index` in a recording with `count` channels.
[[nodiscard]] Spread spread_of_channel(std::size_t index, std::size_t count) noexcept;

/// Shares each sound's power among the speakers, at constant power.
///
/// Sounds are panned on a ring of points. Each speaker is one. A gap too wide to pan across, such as that
/// behind a stereo pair, gets two more, whose power goes to the speakers at its ends.
class Panner {
public:
    static constexpr std::size_t most_points = max_speakers + 4;

    struct Point {
        std::size_t speaker = 0;
        Bearing bearing;
        /// A bearing's dot product with one of these falls from one here to zero at that neighbour.
        Bearing clockwise;
        Bearing anticlockwise;
        /// Its share of a sound that is all around.
        float share = 0;
        /// How much of each corner's emphasis it takes.
        Quadrants corners{};
    };

    struct alignas(64) Sounds {
        Lanes right{};
        Lanes front{};
        /// One where the spread is that, and zero elsewhere.
        Lanes side{};
        Lanes lfe{};
        std::array<Lanes, 4> emphasis{};
    };

    struct alignas(64) Powers {
        std::array<Lanes, max_speakers> speakers{};
        /// What is heard of each sound from all the speakers: one, but for its emphasis.
        Lanes total{};
    };

    /// For headphones, its speakers are those of the head.
    explicit Panner(const Layout& layout) noexcept;

    [[nodiscard]] std::size_t speakers() const noexcept { return speakers_; }
    [[nodiscard]] std::span<const Point> points() const noexcept {
        return std::span(points_).first(point_count_);
    }

    void pan(const Sounds& sounds, Powers& powers) const noexcept;

private:
    std::array<Point, most_points> points_{};
    std::size_t point_count_ = 0;
    std::size_t speakers_ = 0;
    bool has_head_ = false;
    /// Past the speakers, if there is none.
    std::size_t lfe_ = max_speakers;
};

}  // namespace roomtone
