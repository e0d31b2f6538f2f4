#include "core/dsp/playhead.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/playhead.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, max_lanes>;
using Vector = hn::Vec<Floats>;

/// An 8-tap, 5th-order Farrow interpolator. Row k gives the factor of (fraction - 1/2)^k from the
/// four pairs of taps, innermost first: from their sums in even rows, their differences in odd ones.
/// It is the least-squares fit to an ideal delay, with the error weighted 1 up to 8.5 kHz, 0.02 up
/// to 12 kHz and 0.0004 up to 20 kHz.
constexpr std::array<std::array<float, 4>, 6> farrow{{
    {0.605487717F, -0.133625277F, 0.032696101F, -0.004578741F},
    {1.218104196F, -0.093761850F, 0.014951150F, -0.001664225F},
    {-0.444762084F, 0.572986741F, -0.149397076F, 0.021267762F},
    {-0.923151965F, 0.404067963F, -0.068602070F, 0.007759166F},
    {0.091346544F, -0.154131647F, 0.074563584F, -0.011836821F},
    {0.203073936F, -0.116166086F, 0.035220865F, -0.004414345F},
}};

/// The polynomial is worked out for consecutive source frames, which takes only contiguous loads,
/// and each output lane then picks its own frame's. Gathering the taps costs twice as much.
HWY_INLINE Vector interpolate_lanes(const float* source, Vector offsets) {
    const Floats d;
    const hn::RebindToSigned<Floats> integers;
    const auto frames = hn::Min(hn::ConvertTo(integers, offsets), hn::Set(integers, hn::MaxLanes(d) - 1));
    const Vector from_middle = offsets - hn::ConvertTo(d, frames) - hn::Set(d, 0.5F);
    const auto own_frame = hn::IndicesFromVec(d, frames);

    std::array<std::array<Vector, 4>, 2> pairs;
    for (std::size_t pair = 0; pair < 4; ++pair) {
        const Vector later = hn::LoadU(d, source + 4 + pair);
        const Vector earlier = hn::LoadU(d, source + 3 - pair);
        pairs[0][pair] = later + earlier;
        pairs[1][pair] = later - earlier;
    }
    Vector result = hn::Zero(d);
    HWY_UNROLL(6)
    for (std::size_t i = 1; i <= farrow.size(); ++i) {
        const std::size_t power = farrow.size() - i;
        Vector factor = pairs[power % 2][0] * hn::Set(d, farrow[power][0]);
        for (std::size_t pair = 1; pair < 4; ++pair) {
            factor = hn::MulAdd(pairs[power % 2][pair], hn::Set(d, farrow[power][pair]), factor);
        }
        result = hn::MulAdd(result, from_middle, hn::TableLookupLanes(factor, own_frame));
    }
    return result;
}

void interpolate(const float* window, std::uint64_t position, std::uint64_t step, float* out) {
    const Floats d;
    const std::size_t lanes = hn::Lanes(d);
    // Above normal speed, fewer outputs than lanes fall within one vector of source frames.
    const std::size_t outputs = std::min<std::size_t>(lanes, ((lanes - 1) << 32U) / step + 1);
    const Vector lane_offsets = hn::Iota(d, 0) * hn::Set(d, static_cast<float>(step) * 0x1p-32F);
    for (std::size_t frame = 0; frame < block_frames; frame += outputs, position += step * outputs) {
        const float fraction = static_cast<float>(static_cast<std::uint32_t>(position)) * 0x1p-32F;
        hn::StoreU(interpolate_lanes(window + (position >> 32U), lane_offsets + hn::Set(d, fraction)), d,
                   out + frame);
    }
}

void widen_samples(const std::int16_t* samples, std::size_t count, float scale, float* out) {
    const Floats d;
    const hn::Rebind<std::int16_t, Floats> shorts;
    const hn::RebindToSigned<Floats> integers;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        const auto wide = hn::PromoteTo(integers, hn::LoadU(shorts, samples + i));
        hn::StoreU(hn::ConvertTo(d, wide) * hn::Set(d, scale), d, out + i);
    }
    for (; i < count; ++i) {
        out[i] = static_cast<float>(samples[i]) * scale;
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(interpolate);
HWY_EXPORT(widen_samples);

void Playhead::read(const Window& window, Row& out) const noexcept {
    const std::uint64_t fraction = position_ & (one - 1);
    if (step_ == one && fraction == 0) {
        std::copy_n(window.begin() + taps / 2 - 1, block_frames, out.samples.begin());
    } else {
        HWY_DYNAMIC_DISPATCH(interpolate)(window.data(), fraction, step_, out.samples.data());
    }
}

void widen(std::span<const std::int16_t> samples, float scale, float* out) noexcept {
    HWY_DYNAMIC_DISPATCH(widen_samples)(samples.data(), samples.size(), scale, out);
}

}  // namespace roomtone
#endif
