#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "core/dsp/strip_mixer.h"
#include "core/model/clip.h"
#include "core/model/mix_plan.h"
#include "core/render/zone_fade.h"

namespace roomtone {

/// One channel of a clip, playing. It keeps time whether or not it is heard.
struct Voice {
    std::shared_ptr<const Clip> clip;
    std::span<const std::int16_t> samples;
    SoundMix mix;  ///< Its own, before distance, walls and groups.
    /// What it started with, if its caller's mix and its track go on top.
    SoundMix own;
    std::optional<CallerId> caller;
    float priority = 0;
    bool shy = false;
    Falloff falloff;
    const Route* route = &no_groups;
    Zoning zoning;
    ZoneFade walls;
    /// From rays cast at its position.
    std::optional<OwnReverb> reverb;
    /// The one in the pool that its send goes to.
    std::uint8_t room = 0;
    /// Its row among the plan's loops or tracks, and the serial that it goes by there.
    std::optional<std::uint32_t> loop;
    std::optional<std::uint32_t> track;
    std::uint32_t serial = 0;
    /// For a voice with no position in the world.
    std::optional<Bearing> fixed_bearing;
    Spread spread = Spread::point;

    Playhead playhead;
    Strip strip;
    /// What was left of `mix` in the last block. Its gain is zero if it was out of earshot or over the
    /// budget.
    SoundMix heard{.gain = {0}};
    Gain carried;  ///< What the distance left of it.
    /// By a pause, and so it is not heard.
    bool held = false;
    /// It has ended or been stopped, and goes once its ramp is down.
    bool released = false;

    [[nodiscard]] bool loops() const noexcept { return clip->loop_frames > 0; }
    [[nodiscard]] bool is_new_one_shot() const noexcept { return !loops() && playhead.frame() == 0; }

    /// Starts bringing the next block's samples into the cache.
    void prefetch() const noexcept;
    /// The same for only the first of them, which is enough to have its page looked up.
    void prefetch_page() const noexcept {
        __builtin_prefetch(samples.data() + std::min(playhead.frame(), samples.size()));
    }
    /// From frame `first` on: round the loop, or with silence past the end.
    void fetch(std::size_t first, std::span<float> frames) const noexcept;
    void advance() noexcept;
};

}  // namespace roomtone
