#pragma once

#include <vector>

#include "core/dsp/locator.h"
#include "core/model/input.h"
#include "core/model/prepared_scene.h"
#include "core/render/voice.h"

namespace roomtone {

/// Every emitter and one-shot. The loudest are mixed, up to the scene's budget; the rest only keep
/// time, and fade back in at the right place if there is room again.
class VoicePool {
public:
    VoicePool(const PreparedScene& prepared, std::uint64_t seed);

    void start(const OneShot& shot) noexcept;
    /// Fades out the one-shots that were heard from a place around the listener.
    void leave_place() noexcept;
    /// Fades out every one-shot.
    void release_one_shots() noexcept;
    /// Forgets every one-shot and ramp. Only for when nothing can be heard.
    void clear() noexcept;

    void render(const MixPlan& plan, StripMixer& mixer) noexcept;
    /// Once the mixer has ended the block, and let go of the voices' strips.
    void remove_finished() noexcept;

    [[nodiscard]] std::size_t heard_count() const noexcept { return heard_count_; }
    [[nodiscard]] Gain emitter_gain(std::size_t index) const noexcept { return voices_[index].heard; }

private:
    struct Claim {
        float strength = 0;
        std::uint32_t voice = 0;
        Gain gain;
    };

    [[nodiscard]] std::span<Voice> one_shots() noexcept { return std::span(voices_).subspan(emitters_); }
    /// A slot for a new one-shot, if need be that of one which cannot be heard.
    [[nodiscard]] Voice* find_slot() noexcept;
    void choose_heard() noexcept;

    // The lists are reserved once, and never grow past that.
    std::vector<Voice> voices_;  ///< Emitters, then one-shots.
    Locator locator_;            ///< In the same order.
    std::vector<Claim> claims_;
    std::size_t emitters_;
    std::size_t budget_;
    std::size_t heard_count_ = 0;
};

}  // namespace roomtone
