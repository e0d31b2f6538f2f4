#pragma once

#include <cstdint>
#include <string_view>

namespace roomtone {

/// SplitMix64. Ours, because the standard distributions differ between libraries.
class Random {
public:
    /// Each name has its own sequence, so adding one sound does not change another.
    constexpr Random(std::uint64_t seed, std::string_view name) noexcept : state_(seed) {
        for (const char letter : name) {
            state_ = next() ^ static_cast<unsigned char>(letter);
        }
    }

    constexpr std::uint64_t next() noexcept {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    /// From `low` up to, but not including, `high`.
    constexpr double between(double low, double high) noexcept {
        return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
    }

    /// Rounds up or down at random, so that on average nothing is lost.
    constexpr std::size_t rounded(double value) noexcept {
        return static_cast<std::size_t>(value + between(0, 1));
    }

    constexpr bool chance(double probability) noexcept { return between(0, 1) < probability; }

private:
    std::uint64_t state_;
};

}  // namespace roomtone
