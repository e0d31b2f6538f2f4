#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/units.h"

/// Material for tests to play.
namespace roomtone::test {

using Samples = std::vector<float>;
using Channels = std::vector<Samples>;

struct Sine {
    double hz = 200;
    double seconds = 1;
    double peak = 0.25;
    double phase = 0;  ///< In turns.
    int rate = sample_rate;
};

[[nodiscard]] Samples sine(const Sine& wave = {});

/// One second of 100 Hz and 5 kHz together, each with the usual peak.
[[nodiscard]] Samples low_and_high();

/// White, with an RMS of -20 dB.
[[nodiscard]] Samples noise(double seconds, std::uint64_t seed = 1, int rate = sample_rate);

/// Each channel, counted from 1, is known by its pitch.
[[nodiscard]] constexpr double pitch_of_channel(std::size_t channel) {
    return 100 + 20 * static_cast<double>(channel);
}
inline constexpr double numbered_peak = 0.1;
[[nodiscard]] Channels numbered_channels(std::size_t count);

enum class Codec : std::uint8_t {
    float32,
    pcm8,
    pcm16,
    pcm24,
    pcm32,
    extensible,
    adpcm,
    rf64,
    aiff,
    flac,
    vorbis,
    opus,
    mp3
};

struct Saving {
    Codec codec = Codec::float32;
    int rate = sample_rate;
    /// For a `smpl` chunk: the first frame of the loop, and the first one past it.
    std::optional<std::pair<unsigned, unsigned>> loop;
    /// The frame of a cue point.
    std::optional<unsigned> cue;
    /// How many times over the samples are written.
    std::size_t times = 1;
};

void save_sound(const std::string& path, const Channels& channels, const Saving& saving = {});
[[nodiscard]] Channels load_sound(const std::string& path, int from_second = 0);

}  // namespace roomtone::test
