#pragma once

#include <vector>

#include "core/model/input.h"
#include "core/model/report.h"
#include "core/render/stream_player.h"
#include "core/render/voice_pool.h"

namespace roomtone {

/// The last step of the engine: from a mix plan to samples.
class Renderer {
public:
    Renderer(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed);

    void take_over(Renderer& earlier, const Continuity& continuity) noexcept;
    void start(const Playback& sound) noexcept { voices_.start({sound}); }
    void set_stalled(StreamStall stall) noexcept {
        if (index_of(stall.stream) < streams_.size()) {
            streams_[index_of(stall.stream)].set_stalled(stall.stalled);
        }
    }
    [[nodiscard]] std::span<const StreamPlayer> streams() const noexcept { return streams_; }
    /// Quickly fades out what would otherwise follow the listener from the old place.
    void leave(Arrival arrival) noexcept;
    /// Fades the reverbs out, unless a sound is still feeding them.
    void drop_unfed_tails() noexcept;
    /// Forgets every tail and ramp. Only for when nothing can be heard.
    void clear() noexcept;

    void render(const MixPlan& plan, VoiceCap cap, Block& out) noexcept;

    /// Fills in the gains and counts of what it last rendered.
    void report(Report& report) const noexcept;
    /// The gain of each mix rule's loudest sound in the last block.
    [[nodiscard]] std::span<const float> loudest() const noexcept { return faders_.loudest(); }

private:
    StripMixer mixer_;
    RoomPool rooms_;
    Faders faders_;
    VoicePool voices_;
    std::vector<ZoneFade> stem_walls_;
    std::vector<StemMix> heard_stems_;  ///< After their walls and groups.
    std::vector<StreamPlayer> streams_;
    /// Those of earlier versions of the scene, until they have faded out.
    std::vector<StreamPlayer> dismissed_;
    const PreparedScene& prepared_;
};

}  // namespace roomtone
