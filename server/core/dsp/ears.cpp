#include "core/dsp/ears.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/ears.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

/// For responses this short, the plain sum in vectors is quicker than an FFT.
void add_to_ears(const Ears::Timeline& speaker, const std::array<Head::Response, 2>& responses, Block& ears) {
    constexpr std::size_t group = 4;
    for (std::size_t frame = 0; frame < block_frames; frame += group * lanes) {
        std::array<Vector, group> left;
        std::array<Vector, group> right;
        for (std::size_t i = 0; i < group; ++i) {
            left[i] = load(ears.speakers[0][frame + i * lanes]);
            right[i] = load(ears.speakers[1][frame + i * lanes]);
        }
        for (std::size_t tap = 0; tap < Head::taps; ++tap) {
            for (std::size_t i = 0; i < group; ++i) {
                const Vector samples = load(speaker[Head::taps + frame + i * lanes - tap]);
                left[i] = hn::MulAdd(samples, all(responses[0][tap]), left[i]);
                right[i] = hn::MulAdd(samples, all(responses[1][tap]), right[i]);
            }
        }
        for (std::size_t i = 0; i < group; ++i) {
            store(left[i], ears.speakers[0][frame + i * lanes]);
            store(right[i], ears.speakers[1][frame + i * lanes]);
        }
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(add_to_ears);

void Ears::hear(Block& block) noexcept {
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        Timeline& timeline = timelines_[speaker];
        std::copy(timeline.end() - Head::taps, timeline.end(), timeline.begin());
        std::ranges::copy(block.speakers[speaker], timeline.begin() + Head::taps);
    }
    block = {};
    for (std::size_t speaker = 0; speaker < timelines_.size(); ++speaker) {
        HWY_DYNAMIC_DISPATCH(add_to_ears)(timelines_[speaker], head_.responses[speaker], block);
    }
}

}  // namespace roomtone
#endif
