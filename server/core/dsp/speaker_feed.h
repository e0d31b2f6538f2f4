#pragma once

#include <memory>
#include <vector>

#include "core/dsp/crossover.h"
#include "core/dsp/delay_line.h"
#include "core/dsp/feed_settings.h"
#include "core/dsp/limiter.h"

namespace roomtone {

/// All that happens between the engine and the speakers: the crossover, then volume and trims, then
/// delays. What comes in under the engine's ceiling goes out under it. Once built, it never allocates.
class SpeakerFeed {
public:
    SpeakerFeed(const Layout& layout, const FeedSettings& settings);

    void process(Block& block) noexcept;
    /// The same without the crossover, so that each channel reaches its own speaker and no other.
    void align(Block& block) noexcept;

private:
    /// The LFE has its own, so that a peak in the summed bass does not duck the whole room.
    struct Limiters {
        Block bass;
        Limiter of_bass{1};
        Limiter of_others;
    };

    void divert_bass(Block& block) noexcept;
    void limit(Block& block) noexcept;

    std::size_t speakers_;
    std::optional<std::size_t> lfe_;
    std::optional<CrossoverFilter> low_pass_;
    std::vector<CrossoverFilter> high_passes_;  ///< By channel, or none.
    Gain bass_gain_;
    std::array<Gain, max_speakers> gains_{};
    std::unique_ptr<Limiters> limiters_;  ///< Only if a level can rise.
    std::vector<DelayLine> delays_;       ///< By channel.
};

}  // namespace roomtone
