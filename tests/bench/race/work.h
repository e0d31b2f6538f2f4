#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/vec3.h"
#include "support/sounds.h"

namespace roomtone::test {

/// What both engines are given to play, in quad or through headphones. Every sound is audible, and is sent to
/// one reverb. The world's z is up.
struct Work {
    static constexpr std::size_t clips = 400;
    static constexpr double clip_seconds = 2;
    static constexpr double stream_seconds = 10;
    static constexpr double snapshots_per_second = 60;
    static constexpr double decay_seconds = 1.5;
    /// Of a race, with time to settle before it.
    static constexpr double seconds = 8;

    struct Voice {
        std::size_t clip = 0;
        Vec3 position;
        double pitch = 1;
        double lowpass_hz = 0;
    };

    Work(std::size_t voice_count, std::size_t stream_channels, bool is_binaural);

    /// It walks round a circle, and looks where it is going.
    [[nodiscard]] static Vec3 position_at(double time);
    [[nodiscard]] static Vec3 forward_at(double time);
    [[nodiscard]] static Samples clip(std::size_t index) { return noise(clip_seconds, index + 1); }
    [[nodiscard]] static Samples stream(std::size_t channel) {
        return noise(stream_seconds, clips + 1 + channel);
    }

    std::vector<Voice> voices;
    std::size_t streamed;
    bool binaural;
};

/// An engine that has been given the work.
class Runner {
public:
    Runner() = default;
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    virtual ~Runner() = default;

    /// Takes any snapshot that is due, and makes 256 frames.
    virtual void run_block() = 0;
    /// The peak of the last block.
    [[nodiscard]] virtual float peak() const = 0;
    /// Voices and streamed channels that are being mixed.
    [[nodiscard]] virtual std::size_t sounding() = 0;
};

[[nodiscard]] std::unique_ptr<Runner> roomtone_runner(const Work& work);
/// `resampler` is the start of its name in OpenAL Soft.
[[nodiscard]] std::unique_ptr<Runner> openal_runner(const Work& work, std::string_view resampler);
[[nodiscard]] std::string openal_version();

}  // namespace roomtone::test
