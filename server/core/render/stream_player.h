#pragma once

#include <span>
#include <vector>

#include "core/dsp/strip_mixer.h"
#include "core/model/mix_plan.h"
#include "core/model/prepared_scene.h"

namespace roomtone {

/// Plays the stems of one stream, in step with each other. While none of them can be heard the
/// stream holds its place, and costs neither disk nor CPU.
class StreamPlayer {
public:
    /// After a stall begins, the stream is read for at most this many more blocks.
    static constexpr std::size_t stall_blocks = 32;

    explicit StreamPlayer(StreamRing& ring) noexcept : ring_(&ring) {}
    void add_stem(StemId stem, const PreparedScene::Tap& tap);

    /// A stalled stream fades out and holds its place. It fades back in when the stall ends.
    void set_stalled(bool stalled) noexcept { stalled_ = stalled; }
    void render(std::span<const StemMix> stems, StripMixer& mixer) noexcept;
    /// Forgets its ramps. Only for when nothing can be heard.
    void clear() noexcept;

    /// How far a stall has turned it down.
    [[nodiscard]] Gain fade() const noexcept { return {fade_}; }

private:
    struct Lane {
        StemId stem{};
        std::size_t ring_channel = 0;
        Bearing bearing;  ///< In the file.
        Strip strip;
    };

    StreamRing* ring_;
    std::vector<Lane> lanes_;
    Playhead playhead_;
    float fade_ = 1;
    bool stalled_ = false;
    bool holding_ = true;
};

}  // namespace roomtone
