#pragma once

#include <memory>
#include <optional>

#include "core/dsp/strip_mixer.h"
#include "core/model/clip.h"
#include "core/model/mix_plan.h"

namespace roomtone {

/// One channel of a clip, playing. It keeps time whether or not it is heard.
struct Voice {
    std::shared_ptr<const Clip> clip;
    std::span<const std::int16_t> samples;
    SoundMix mix;
    /// For a voice with no position in the world.
    std::optional<Bearing> fixed_bearing;

    Playhead playhead;
    Strip strip;
    /// Its gain in the last block, after distance. Zero if it was out of earshot or over the budget.
    Gain heard{0};
    /// It has ended or been stopped, and goes once its ramp is down.
    bool released = false;

    [[nodiscard]] bool is_new_one_shot() const noexcept {
        return clip->loop_frames == 0 && playhead.frame() == 0;
    }

    /// Starts bringing the next block's samples into the cache.
    void prefetch() const noexcept;
    /// Fills `window` for the playhead's next block: round the loop, or with silence past the end.
    void fetch(Playhead::Window& window) const noexcept;
    void advance() noexcept;
};

}  // namespace roomtone
