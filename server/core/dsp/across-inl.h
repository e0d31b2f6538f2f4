// Runs a recursive filter on as many rows of samples at once as a vector has lanes.
#if defined(ROOMTONE_ACROSS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ROOMTONE_ACROSS_INL
#undef ROOMTONE_ACROSS_INL
#else
#define ROOMTONE_ACROSS_INL
#endif

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {

/// Shuffles are cheap only within 128 bits, so a vector is taken as squares of four rows by four frames.
inline constexpr std::size_t side = std::min<std::size_t>(lanes, 4);
using Square = std::array<Vector, side>;

/// Four frames from every fourth row.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> load_squares(Tag tag, const float* first, [[maybe_unused]] std::size_t stride) {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(tag) > side) {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_squares(half, first + hn::MaxLanes(half) * stride, stride),
                           load_squares(half, first, stride));
    }
#endif
    return hn::LoadU(tag, first);
}

template <typename Tag>
HWY_INLINE void store_squares(hn::Vec<Tag> vector, Tag tag, float* first,
                              [[maybe_unused]] std::size_t stride) {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(tag) > side) {
        const hn::Half<Tag> half;
        store_squares(hn::LowerHalf(half, vector), half, first, stride);
        store_squares(hn::UpperHalf(half, vector), half, first + hn::MaxLanes(half) * stride, stride);
        return;
    }
#endif
    hn::StoreU(vector, tag, first);
}

HWY_INLINE Square transposed(const Square& square) {
#if HWY_TARGET == HWY_SCALAR
    return square;
#else
    const Floats d;
    const hn::Repartition<double, Floats> pairs;
    const auto a = hn::BitCast(pairs, hn::InterleaveLower(d, square[0], square[1]));
    const auto b = hn::BitCast(pairs, hn::InterleaveLower(d, square[2], square[3]));
    const auto c = hn::BitCast(pairs, hn::InterleaveUpper(d, square[0], square[1]));
    const auto e = hn::BitCast(pairs, hn::InterleaveUpper(d, square[2], square[3]));
    return {
        hn::BitCast(d, hn::InterleaveLower(pairs, a, b)), hn::BitCast(d, hn::InterleaveUpper(pairs, a, b)),
        hn::BitCast(d, hn::InterleaveLower(pairs, c, e)), hn::BitCast(d, hn::InterleaveUpper(pairs, c, e))};
#endif
}

/// `filter` is called for each frame of a block, with one row's sample in each lane.
template <typename Filter>
HWY_INLINE void filter_across(float* first_row, std::size_t stride, const Filter& filter) {
    for (std::size_t frame = 0; frame < block_frames; frame += side) {
        Square square;
        for (std::size_t i = 0; i < side; ++i) {
            square[i] = load_squares(Floats{}, first_row + i * stride + frame, stride);
        }
        square = transposed(square);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < side; ++i) {
            square[i] = filter(square[i]);
        }
        square = transposed(square);
        for (std::size_t i = 0; i < side; ++i) {
            store_squares(square[i], Floats{}, first_row + i * stride + frame, stride);
        }
    }
}

}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
