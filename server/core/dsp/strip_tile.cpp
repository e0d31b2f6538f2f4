#include "core/dsp/strip_tile.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/strip_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/across-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

using BusLanes = std::array<Lanes, bus_count>;

// Panning.

/// Where a gain is at the end of this block: most of the way to its target, or at it when that is near.
/// From full gain, silence comes in seven blocks.
HWY_INLINE Vector approach(Vector gain, Vector target) {
    const Vector gap = target - gain;
    return hn::IfThenElse(hn::Abs(gap) < all(0.004F), target, hn::MulAdd(gap, all(0.6F), gain));
}

/// Moves the gains of the lanes from `lane` on to the block's end, and notes where they began.
HWY_INLINE void aim_gains(StripTile& tile, std::size_t lane, const Panner::Powers& panned, BusLanes& began) {
    std::array<Vector, bus_count> powers;
    for (std::size_t speaker = 0; speaker < max_speakers; ++speaker) {
        powers[speaker] = load(panned.speakers[speaker][lane]);
    }
    const Vector send = load(tile.target_send[lane]);
    powers[send_bus] = load(panned.total[lane]) * send * send;

    const auto sudden = load(tile.sudden[lane]) > all(0);
    for (std::size_t bus = 0; bus < bus_count; ++bus) {
        const Vector target = hn::Sqrt(powers[bus]) * load(tile.target_gain[lane]);
        const Vector gain = hn::IfThenElse(sudden, target, load(tile.gains[bus][lane]));
        store(gain, began[bus][lane]);
        store(approach(gain, target), tile.gains[bus][lane]);
    }
}

// Filtering.

/// A Butterworth low-pass as a trapezoidal state-variable filter. Its state update never grows the
/// state, and nor does any blend of two of them, so the coefficients can be ramped freely.
struct Lowpass {
    Vector keep;
    Vector couple;
    Vector feed;
    Vector wet;  ///< Falls to zero as the cutoff opens, which takes the filter out without a click.
};

HWY_INLINE Lowpass lowpass_at(Vector cutoff) {
    const Vector angle = cutoff * all(std::numbers::pi_v<float> / sample_rate);
    const Vector square = angle * angle;
    const Vector tangent = angle * (all(15) - square) / hn::NegMulAdd(square, all(6), all(15));  // Padé
    const Vector norm = all(2) / hn::MulAdd(tangent, tangent + all(std::numbers::sqrt2_v<float>), all(1));
    const Vector wet = hn::Min((all(open_lowpass.value) - cutoff) * all(1.0F / 4000), all(1));
    return {norm - all(1), tangent * norm, tangent * tangent * norm, wet};
}

/// A quarter of the way to the target, in octaves.
HWY_INLINE Vector approach_cutoff(Vector cutoff, Vector target) {
    const Vector next = hn::Sqrt(cutoff * hn::Sqrt(cutoff * target));
    return hn::IfThenElse(hn::Abs(target - cutoff) < target * all(0.01F), target, next);
}

HWY_INLINE void run_along_rows(StripTile& tile, std::size_t lane, const auto& filter) {
    filter_across(tile.rows[lane].samples.data(), sizeof(Row) / sizeof(float), filter);
}

HWY_INLINE void filter_rows(StripTile& tile, std::size_t lane) {
    const Vector cutoff = load(tile.cutoff[lane]);
    const Vector next_cutoff = approach_cutoff(cutoff, load(tile.target_cutoff[lane]));
    store(next_cutoff, tile.cutoff[lane]);
    if (hn::AllTrue(Floats{}, hn::Min(cutoff, next_cutoff) == all(open_lowpass.value))) {
        // Leave the state as an open filter would have, ready for the cutoff to come down.
        for (std::size_t i = lane; i < lane + lanes; ++i) {
            tile.low[i] = tile.rows[i].samples[block_frames - 1];
            tile.band[i] = 0;
        }
        return;
    }

    Lowpass now = lowpass_at(cutoff);
    const Lowpass end = lowpass_at(next_cutoff);
    const Vector per_frame = all(1.0F / block_frames);
    const Lowpass step{(end.keep - now.keep) * per_frame, (end.couple - now.couple) * per_frame,
                       (end.feed - now.feed) * per_frame, (end.wet - now.wet) * per_frame};
    Vector low = load(tile.low[lane]);
    Vector band = load(tile.band[lane]);
    run_along_rows(tile, lane, [&](Vector sample) HWY_ATTR {
        now = {now.keep + step.keep, now.couple + step.couple, now.feed + step.feed, now.wet + step.wet};
        const Vector error = sample - low;
        const Vector next_low = hn::MulAdd(now.feed, error, hn::MulAdd(now.couple, band, low));
        band = hn::MulAdd(now.couple, error, now.keep * band);
        const Vector wet = hn::MulSub(low + next_low, all(0.5F), sample);
        low = next_low;
        return hn::MulAdd(now.wet, wet, sample);
    });
    store(low, tile.low[lane]);
    store(band, tile.band[lane]);
}

/// The share of the gap that a one-pole low-pass closes in each frame, if `lpf` is its gain at 5 kHz.
HWY_INLINE Vector pole_for(Vector lpf) {
    constexpr float cosine = 0.79335334F;  // Of 5 kHz, as an angle in each frame.
    const Vector power = lpf * lpf;
    return (lpf + lpf) / (lpf + hn::Sqrt(hn::MulAdd(all(1) - power, all(2 / (1 - cosine)), power)));
}

/// A wall's slope is gentler than that of the sound's own low-pass, and the two add up.
HWY_INLINE void muffle_rows(StripTile& tile, std::size_t lane) {
    const Vector lpf = load(tile.wall_lpf[lane]);
    const Vector target = load(tile.target_wall_lpf[lane]);
    // In two steps, so that it lags little behind the zone's own fade.
    const Vector next_lpf = approach_cutoff(approach_cutoff(lpf, target), target);
    store(next_lpf, tile.wall_lpf[lane]);
    // An open pole takes nothing from its state, so that may be left as it is.
    if (hn::AllTrue(Floats{}, hn::Min(lpf, next_lpf) == all(1))) {
        return;
    }

    Vector keep = all(1) - pole_for(lpf);
    const Vector step = (all(1) - pole_for(next_lpf) - keep) * all(1.0F / block_frames);
    Vector state = load(tile.wall[lane]);
    run_along_rows(tile, lane, [&](Vector sample) HWY_ATTR {
        state = hn::MulAdd(keep, state - sample, sample);
        keep += step;
        return state;
    });
    store(state, tile.wall[lane]);
}

// Summing.

/// Adds the rows to a bus, each at a gain that ramps over the block.
HWY_INLINE void sum_rows(const StripTile& tile, const Lanes& from, const Lanes& to, Channel& bus) {
    Lanes change;
    Lanes step;
    for (std::size_t row = 0; row < StripTile::size; ++row) {
        change[row] = to[row] - from[row];
        step[row] = change[row] * (float{lanes} / block_frames);
    }
    constexpr std::size_t group = 8;
    for (std::size_t frame = 0; frame < block_frames; frame += group * lanes) {
        std::array<Vector, group> sums;
        for (std::size_t i = 0; i < group; ++i) {
            sums[i] = load(bus[frame + i * lanes]);
        }
        for (std::size_t row = 0; row < tile.count; ++row) {
            Vector gain = hn::MulAdd(all(change[row]), share_done(frame), all(from[row]));
            for (std::size_t i = 0; i < group; ++i) {
                sums[i] = hn::MulAdd(load(tile.rows[row].samples[frame + i * lanes]), gain, sums[i]);
                gain += all(step[row]);
            }
        }
        for (std::size_t i = 0; i < group; ++i) {
            store(sums[i], bus[frame + i * lanes]);
        }
    }
}

void mix_strips(StripTile& tile, const Panner& panner, Block& dry, Send* send) {
    alignas(64) BusLanes began{};
    Panner::Powers powers;
    panner.pan(tile.places, powers);
    for (std::size_t lane = 0; lane < tile.count; lane += lanes) {
        aim_gains(tile, lane, powers, began);
        filter_rows(tile, lane);
        muffle_rows(tile, lane);
    }
    for (std::size_t speaker = 0; speaker < panner.speakers(); ++speaker) {
        sum_rows(tile, began[speaker], tile.gains[speaker], dry.speakers[speaker]);
    }
    if (send) {
        sum_rows(tile, began[send_bus], tile.gains[send_bus], send->samples);
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {

HWY_EXPORT(mix_strips);

void mix_tile(StripTile& tile, const Panner& panner, Block& dry, Send* send) noexcept {
    HWY_DYNAMIC_DISPATCH(mix_strips)(tile, panner, dry, send);
}

}  // namespace roomtone
#endif
