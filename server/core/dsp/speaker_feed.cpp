#include "core/dsp/speaker_feed.h"

#include <utility>

#include "core/dsp/denormals.h"
#include "core/dsp/summing.h"

namespace roomtone {

SpeakerFeed::SpeakerFeed(const Layout& layout, const FeedSettings& settings)
    : speakers_(layout.speakers), lfe_(channel_of(Role::lfe, layout)) {
    if (const auto& subwoofer = settings.subwoofer; subwoofer && lfe_) {
        low_pass_.emplace(CrossoverFilter::Keeps::lows, subwoofer->crossover);
        high_passes_.assign(subwoofer->high_pass ? speakers_ : 0,
                            {CrossoverFilter::Keeps::highs, subwoofer->crossover});
        bass_gain_ = to_gain(subwoofer->gain);
    }
    // Even a high-pass can raise a peak, since it shifts phases.
    bool can_rise = low_pass_.has_value();
    for (std::size_t i = 0; i < speakers_; ++i) {
        gains_[i] = to_gain({settings.volume.value + settings.speakers[i].trim.value});
        can_rise = can_rise || gains_[i].value > 1;
        delays_.emplace_back(std::lround(settings.speakers[i].delay.count() * sample_rate));
    }
    if (can_rise) {
        limiters_ = std::make_unique<Limiters>(Limiters{.of_others = Limiter(speakers_)});
    }
}

void SpeakerFeed::process(Block& block) noexcept {
    if (low_pass_) {
        divert_bass(block);
    }
    align(block);
}

void SpeakerFeed::align(Block& block) noexcept {
    const FlushDenormals flush;
    for (std::size_t i = 0; i < speakers_; ++i) {
        if (gains_[i].value != 1) {
            apply_ramp(block.speakers[i], gains_[i].value, gains_[i].value);
        }
    }
    if (limiters_) {
        limit(block);
    }
    // After the limiter, so that a cut reaches the listener from every speaker at once.
    for (std::size_t i = 0; i < speakers_; ++i) {
        if (delays_[i].frames() > 0) {
            delays_[i].pass(block.speakers[i], std::ranges::swap);
        }
    }
}

void SpeakerFeed::divert_bass(Block& block) noexcept {
    const FlushDenormals flush;
    // Waves this long add up in a room much as they do here.
    Channel bass{};
    for (std::size_t i = 0; i < speakers_; ++i) {
        if (i != lfe_) {
            add_ramped(block.speakers[i], 1, 1, bass);
            if (!high_passes_.empty()) {
                high_passes_[i].process(block.speakers[i]);
            }
        }
    }
    low_pass_->process(bass);
    add_ramped(bass, bass_gain_.value, bass_gain_.value, block.speakers[*lfe_]);
}

void SpeakerFeed::limit(Block& block) noexcept {
    Channel& bass = limiters_->bass.speakers.front();
    if (lfe_) {
        bass = std::exchange(block.speakers[*lfe_], {});
    }
    limiters_->of_others.process(block);
    if (lfe_) {
        limiters_->of_bass.process(limiters_->bass);
        block.speakers[*lfe_] = bass;
    }
}

}  // namespace roomtone
