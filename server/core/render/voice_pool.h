#pragma once

#include <vector>

#include "core/dsp/locator.h"
#include "core/model/input.h"
#include "core/model/report.h"
#include "core/render/faders.h"
#include "core/render/room_pool.h"
#include "core/render/voice.h"

namespace roomtone {

/// Every emitter, loop and one-shot. The loudest are mixed, up to the scene's budget; the rest only keep
/// time, and fade back in at the right place if there is room again.
class VoicePool {
public:
    VoicePool(const PreparedScene& prepared, std::uint64_t seed);

    /// The voices whose sound has gone or changed fade out.
    void take_over(VoicePool& earlier, const Continuity& continuity) noexcept;
    /// `serial` is that of its row in the plan, if it has one.
    void start(const Start& start, std::uint32_t serial = 0) noexcept;
    /// Fades out the one-shots that were heard from a place around the listener.
    void leave_place() noexcept;
    /// Fades out every one-shot.
    void release_one_shots() noexcept;
    /// Forgets every ramp, and so ends the fades. Only for when nothing can be heard.
    void clear() noexcept;

    void cap(VoiceCap cap) noexcept { cap_ = cap; }
    void render(const MixPlan& plan, Faders& faders, RoomPool& rooms, StripMixer& mixer, Block& out) noexcept;
    /// Once the mixer has been flushed, and let go of the voices' strips.
    void remove_finished() noexcept;

    /// Fills in what it knows of the last block.
    void report(Report& report) const noexcept;

private:
    struct Claim {
        float priority = 0;
        float strength = 0;
        std::uint32_t voice = 0;
        Gain gain;
    };

    /// The plan's loops are among them.
    [[nodiscard]] std::span<Voice> started() noexcept { return std::span(voices_).subspan(emitters_); }
    /// A slot for a new one-shot, if need be that of one which cannot be heard.
    [[nodiscard]] Voice* find_slot() noexcept;
    void adopt(const Voice& old, Vec3 position, const Continuity& continuity) noexcept;
    void follow_settings(Voice& voice) const noexcept;
    void follow(const MixPlan& plan) noexcept;
    void follow_caller(std::size_t index, const MixPlan& plan) noexcept;
    /// `level` is the one of its fader's two that each sound's reach goes by.
    void locate(const MixPlan& plan, Faders& faders, float Fader::* level) noexcept;
    /// What the distance leaves of it.
    [[nodiscard]] Gain carried(std::size_t index, Faders& faders, float Fader::* level) const noexcept;
    void choose_heard(const MixPlan& plan, Faders& faders) noexcept;
    void mix(std::span<const std::uint32_t> voices, StripMixer& mixer) noexcept;

    // The lists are reserved once, and never grow past that.
    std::vector<Voice> voices_;  ///< Emitters, then the rest.
    Locator locator_;            ///< In the same order.
    std::vector<Claim> claims_;
    /// The voices that sound, by the room they send to, since a tile has one send.
    std::array<std::vector<std::uint32_t>, RoomPool::size + 1> sounding_;
    std::vector<std::size_t> emitters_with_reverb_;
    /// While a layer changes how far sounds reach: their gains as they would be without it.
    std::vector<Gain> unlayered_gains_;
    Report::Starts starts_;
    std::vector<bool> is_swarm_;  ///< By caller.
    /// In this block, no one-shot before this one can give way.
    std::size_t searched_ = 0;
    const Scene& scene_;
    double inch_;
    std::size_t emitters_;
    std::size_t budget_;
    VoiceCap cap_;
    std::size_t heard_count_ = 0;
    bool stretched_ = false;
};

}  // namespace roomtone
