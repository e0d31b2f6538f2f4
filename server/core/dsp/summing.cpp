#include "core/dsp/summing.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/summing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

void add_frames(const Channel& channel, float from, float to, Channel& sum) {
    for (std::size_t frame = 0; frame < block_frames; frame += lanes) {
        const Vector gain = hn::MulAdd(all(to - from), share_done(frame), all(from));
        store(hn::MulAdd(load(channel[frame]), gain, load(sum[frame])), sum[frame]);
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(add_frames);

void add_ramped(const Channel& channel, float from, float to, Channel& sum) noexcept {
    HWY_DYNAMIC_DISPATCH(add_frames)(channel, from, to, sum);
}

}  // namespace roomtone
#endif
