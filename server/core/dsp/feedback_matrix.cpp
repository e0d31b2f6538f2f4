#include "core/dsp/feedback_matrix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/feedback_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

using Ramp = FeedbackMatrix::Ramp;
using Lines = std::array<Vector, reverb_lines>;

constexpr std::array<float, reverb_lines> input_signs{1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1, -1, -1, -1, -1, 1};
/// One over the root of the number of lines: it makes the matrix, and the input, keep their power.
constexpr float per_line = 0.25F;

HWY_INLINE void hadamard(Lines& lines) {
    HWY_UNROLL(4)
    for (std::size_t stride = 1; stride < reverb_lines; stride *= 2) {
        HWY_UNROLL(16)
        for (std::size_t line = 0; line < reverb_lines; ++line) {
            if ((line & stride) == 0) {
                const Vector difference = lines[line] - lines[line + stride];
                lines[line] += lines[line + stride];
                lines[line + stride] = difference;
            }
        }
    }
}

float feed_back(const FeedbackMatrix& matrix, ReverbLines& lines, const Channel& input,
                std::span<const FeedbackMatrix::Tap> taps) {
    std::array<Ramp, reverb_lines / 2> cosines;
    std::ranges::transform(matrix.turns, cosines.begin(), [](Ramp sine) {
        return Ramp{std::sqrt(1 - sine.from * sine.from), std::sqrt(1 - sine.to * sine.to)};
    });

    Vector peak = all(0);
    for (std::size_t frame = 0; frame < block_frames; frame += lanes) {
        const auto now = [done = share_done(frame)](Ramp ramp)
                             HWY_ATTR { return hn::MulAdd(all(ramp.to - ramp.from), done, all(ramp.from)); };
        Lines rows;
        for (std::size_t line = 0; line < reverb_lines; ++line) {
            rows[line] = load(lines[line][frame]);
        }
        hadamard(rows);
        for (const auto& [row, speaker, gain] : taps) {
            peak = hn::Max(peak, hn::Abs(rows[row]));
            store(hn::MulAdd(rows[row], now(gain), load((*speaker)[frame])), (*speaker)[frame]);
        }
        const auto feed = [&](std::size_t line, Vector turned) HWY_ATTR {
            store(hn::MulAdd(load(input[frame]), all(input_signs[line]), turned) * all(per_line),
                  lines[line][frame]);
        };
        for (std::size_t a = 0; a < matrix.turns.size(); ++a) {
            const std::size_t b = reverb_lines - 1 - a;
            const Vector sine = now(matrix.turns[a]);
            const Vector cosine = now(cosines[a]);
            feed(a, hn::NegMulAdd(sine, rows[b], cosine * rows[a]));
            feed(b, hn::MulAdd(sine, rows[a], cosine * rows[b]));
        }
    }
    return hn::GetLane(hn::MaxOfLanes(Floats{}, peak));
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(feed_back);

float FeedbackMatrix::process(ReverbLines& lines, const Channel& input,
                              std::span<const Tap> taps) const noexcept {
    return HWY_DYNAMIC_DISPATCH(feed_back)(*this, lines, input, taps);
}

}  // namespace roomtone
#endif
