#include "core/dsp/playhead.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/playhead.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

constexpr std::size_t pairs = Playhead::taps / 2;

/// A Farrow interpolator. Row k gives the factor of (fraction - 1/2)^k from the pairs of taps, innermost
/// first: from their sums in even rows, their differences in odd ones. It is fitted with the prefilters.
constexpr std::array<std::array<float, pairs>, 5> farrow{{
    {0.378811529F, 0.114884335F, 0.005426446F},
    {0.212948260F, 0.218970522F, 0.025979267F},
    {-0.158745181F, 0.113216114F, 0.046633601F},
    {-0.094859816F, -0.030694187F, 0.035837572F},
    {0.028833298F, -0.041204764F, 0.007963845F},
}};

template <std::size_t Taps>
void prefilter_frames(std::span<const float, Taps> taps, const float* source, std::size_t frames,
                      float* out) {
    constexpr std::size_t group = 4;
    const float* middle = source + taps.size() - 1;
    for (std::size_t frame = 0; frame < frames; frame += group * lanes, middle += group * lanes) {
        std::array<Vector, group> sums;
        for (std::size_t i = 0; i < group; ++i) {
            sums[i] = load(middle[i * lanes]) * all(taps[0]);
        }
        for (std::size_t tap = 1; tap < taps.size(); ++tap) {
            for (std::size_t i = 0; i < group; ++i) {
                const Vector pair = load((middle + tap)[i * lanes]) + load((middle - tap)[i * lanes]);
                sums[i] = hn::MulAdd(pair, all(taps[tap]), sums[i]);
            }
        }
        for (std::size_t i = 0; i < group; ++i) {
            store(sums[i], out[frame + i * lanes]);
        }
    }
}

using Words = hn::RebindToUnsigned<Floats>;
/// Positions within a vector of source frames have as many bits of fraction as a float has.
constexpr int fraction_bits = 23;

/// The polynomial is worked out for consecutive source frames, which takes only contiguous loads,
/// and each output lane then picks its own frame's. Gathering the taps costs twice as much.
HWY_INLINE Vector interpolate_lanes(const float* source, hn::Vec<Words> positions) {
    const auto own_frame = hn::IndicesFromVec(Floats{}, hn::ShiftRight<fraction_bits>(positions));
    const auto fraction = hn::And(positions, hn::Set(Words{}, (1U << fraction_bits) - 1));
    const Vector from_middle = hn::Or(hn::BitCast(Floats{}, fraction), all(1)) - all(1.5F);

    std::array<Vector, farrow.size()> factors;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const Vector later = load(source[pairs + pair]);
        const Vector earlier = load(source[pairs - 1 - pair]);
        const std::array paired{later + earlier, later - earlier};
        for (std::size_t power = 0; power < factors.size(); ++power) {
            const Vector weight = all(farrow[power][pair]);
            factors[power] = pair == 0 ? paired[power % 2] * weight
                                       : hn::MulAdd(paired[power % 2], weight, factors[power]);
        }
    }
    for (Vector& factor : factors) {
        factor = hn::TableLookupLanes(factor, own_frame);
    }
    // Not by Horner's rule, where each step waits for the one before.
    const Vector square = from_middle * from_middle;
    const Vector upper = hn::MulAdd(factors[4], square, hn::MulAdd(factors[3], from_middle, factors[2]));
    return hn::MulAdd(upper, square, hn::MulAdd(factors[1], from_middle, factors[0]));
}

void resample_block(std::span<const float> prefilter, std::uint64_t position, std::uint64_t step,
                    Playhead::Scratch& scratch, float* out) {
    const float* const source = scratch.filtered.data();
    const auto filter_with = [&](auto taps) HWY_ATTR {
        prefilter_frames(taps, scratch.source.data(),
                         ((position + step * block_frames) >> 32U) + Playhead::taps, scratch.filtered.data());
    };
    if (prefilter.size() == open_prefilter_taps) {
        filter_with(prefilter.first<open_prefilter_taps>());
    } else if (prefilter.size() == steep_prefilter_taps) {
        filter_with(prefilter.first<steep_prefilter_taps>());
    } else {
        filter_with(prefilter);
    }

    // Above normal speed, fewer outputs than lanes fall within one vector of source frames.
    const std::size_t outputs = std::min<std::size_t>(lanes, ((lanes - 1) << 32U) / step + 1);
    const Words words;
    const Vector steps = hn::Iota(Floats{}, 0) * all(static_cast<float>(step) / (1U << (32 - fraction_bits)));
    const Vector last_frame = all(static_cast<float>((lanes - 1) << fraction_bits));
    const auto offsets =
        hn::BitCast(words, hn::ConvertTo(hn::RebindToSigned<Floats>{}, hn::Min(steps, last_frame)));
    auto fraction = hn::Set(words, static_cast<std::uint32_t>(position));
    for (std::size_t frame = 0; frame < block_frames; frame += outputs) {
        store(interpolate_lanes(source + (position >> 32U),
                                offsets + hn::ShiftRight<32 - fraction_bits>(fraction)),
              out[frame]);
        position += step * outputs;
        fraction += hn::Set(words, static_cast<std::uint32_t>(step * outputs));
    }
}

void widen_samples(const std::int16_t* samples, std::size_t count, float scale, float* out) {
    const hn::Rebind<std::int16_t, Floats> shorts;
    const hn::RebindToSigned<Floats> integers;
    if (count < lanes) {
        std::transform(samples, samples + count, out, [&](float sample) { return sample * scale; });
        return;
    }
    const auto widen_from = [&](std::size_t i) HWY_ATTR {
        store(hn::ConvertTo(Floats{}, hn::PromoteTo(integers, hn::LoadU(shorts, samples + i))) * all(scale),
              out[i]);
    };
    for (std::size_t i = 0; i + lanes < count; i += lanes) {
        widen_from(i);
    }
    widen_from(count - lanes);
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(resample_block);
HWY_EXPORT(widen_samples);

void Playhead::resample(std::span<const float> prefilter, Scratch& scratch, Row& out) const noexcept {
    HWY_DYNAMIC_DISPATCH(resample_block)(prefilter, position_ & (one - 1), step_, scratch,
                                         out.samples.data());
}

void widen(std::span<const std::int16_t> samples, float scale, float* out) noexcept {
    HWY_DYNAMIC_DISPATCH(widen_samples)(samples.data(), samples.size(), scale, out);
}

}  // namespace roomtone
#endif
