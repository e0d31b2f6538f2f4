#pragma once

#include <span>
#include <vector>

#include "core/dsp/strip_mixer.h"
#include "core/model/continuity.h"
#include "core/model/mix_plan.h"

namespace roomtone {

/// Plays the stems of one stream, in step with each other. While none of them can be heard the
/// stream holds its place, and costs neither disk nor CPU.
class StreamPlayer {
public:
    /// The frames that a ring must hold to ride out more than a second without the disk.
    [[nodiscard]] static std::size_t ring_capacity(bool pitched) noexcept;

    /// A new ring that is empty stands for a file that cannot be played. It is stalled, and no underrun.
    explicit StreamPlayer(std::shared_ptr<StreamRing> ring);
    void add_stem(StemId stem, const PreparedScene::Tap& tap);

    /// From the player of the same ring. The stems that have gone fade out.
    void take_over(const StreamPlayer& earlier, const Continuity& continuity) noexcept;
    /// All its stems have gone, and fade out.
    void dismiss() noexcept;

    /// Whether the disk is too far behind.
    [[nodiscard]] bool should_stall() const noexcept;
    [[nodiscard]] bool stalled() const noexcept { return stalled_; }
    /// A stalled stream fades out and holds its place. It fades back in when the stall ends.
    void set_stalled(bool stalled) noexcept { stalled_ = stalled; }

    void render(std::span<const StemMix> stems, StripMixer& mixer) noexcept;
    /// Forgets its ramps. Only for when nothing can be heard.
    void clear() noexcept;

    [[nodiscard]] bool silent() const noexcept { return holding_; }
    /// How far a stall has turned it down.
    [[nodiscard]] Gain fade() const noexcept { return {fade_}; }

private:
    /// One channel of one stem.
    struct Lane {
        std::optional<StemId> stem;  ///< None, once that has gone.
        std::size_t place_in_stem = 0;
        std::size_t ring_channel = 0;
        Bearing bearing;  ///< In the file.
        Spread spread{};
        Strip strip;
        StripTarget target;
    };

    std::shared_ptr<StreamRing> ring_;
    std::vector<Lane> lanes_;
    Playhead playhead_;
    float fade_;
    bool stalled_;
    bool holding_ = true;
};

}  // namespace roomtone
