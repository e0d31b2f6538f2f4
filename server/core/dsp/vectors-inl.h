// What every kernel is written in. Highway compiles a kernel's file once for each instruction set, so this
// is let in again each time that the target changes.
#if defined(ROOMTONE_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ROOMTONE_VECTORS_INL
#undef ROOMTONE_VECTORS_INL
#else
#define ROOMTONE_VECTORS_INL
#endif

#include <array>

#include <hwy/highway.h>

#include "core/dsp/block.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Vector = hn::Vec<Floats>;
inline constexpr std::size_t lanes = hn::MaxLanes(Floats{});

HWY_INLINE Vector all(float value) {
    return hn::Set(Floats{}, value);
}

HWY_INLINE Vector load(const float& first) {
    return hn::LoadU(Floats{}, &first);
}

HWY_INLINE void store(Vector vector, float& first) {
    hn::StoreU(vector, Floats{}, &first);
}

/// How far a ramp has got at each frame from `frame` on. It reaches one at the block's last.
HWY_INLINE Vector share_done(std::size_t frame) {
    return (hn::Iota(Floats{}, 1) + all(static_cast<float>(frame))) * all(1.0F / block_frames);
}

}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
