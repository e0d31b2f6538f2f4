#include "core/dsp/convolution.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/convolution.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

void convolve(const float* samples, std::span<const float> response, Channel& out) {
    constexpr std::size_t group = 8;
    for (std::size_t frame = 0; frame < block_frames; frame += group * lanes) {
        std::array<Vector, group> sums;
        for (std::size_t i = 0; i < group; ++i) {
            sums[i] = load(out[frame + i * lanes]);
        }
        for (std::size_t tap = 0; tap < response.size(); ++tap) {
            for (std::size_t i = 0; i < group; ++i) {
                sums[i] = hn::MulAdd(load((samples + frame - tap)[i * lanes]), all(response[tap]), sums[i]);
            }
        }
        for (std::size_t i = 0; i < group; ++i) {
            store(sums[i], out[frame + i * lanes]);
        }
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(convolve);

void add_convolution(const float* samples, std::span<const float> response, Channel& out) noexcept {
    HWY_DYNAMIC_DISPATCH(convolve)(samples, response, out);
}

}  // namespace roomtone
#endif
