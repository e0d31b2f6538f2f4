#include "core/dsp/panner.h"

#include <algorithm>
#include <numeric>

#include "core/dsp/head.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dsp/panner.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/dsp/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace roomtone::HWY_NAMESPACE {
namespace {

/// The sine-cosine law between two speakers at right angles, and its like between any others. Whatever a
/// bearing lacks in length goes all around.
void pan_sounds(std::span<const Panner::Point> points, const Panner::Sounds& sounds, Panner::Powers& powers) {
    for (std::size_t lane = 0; lane < max_lanes; lane += lanes) {
        const Vector right = load(sounds.right[lane]);
        const Vector front = load(sounds.front[lane]);
        const auto along = [&](Bearing axis) HWY_ATTR {
            return hn::MulAdd(right, all(axis.right), front * all(axis.front));
        };
        const auto is_side = load(sounds.side[lane]) > all(0);

        std::array<Vector, Panner::most_points> aimed;
        Vector total = all(1e-20F);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Panner::Point& point = points[i];
            const auto is_clockwise = along({point.bearing.front, -point.bearing.right}) > all(0);
            const Vector of_pair =
                hn::IfThenElse(is_clockwise, along(point.clockwise), along(point.anticlockwise));
            const Vector gain = hn::Max(hn::IfThenElse(is_side, along(point.bearing), of_pair), all(0));
            aimed[i] = gain * gain;
            total += aimed[i];
        }

        const Vector lack = hn::Max(all(1) - hn::MulAdd(right, right, front * front), all(0));
        const Vector all_around = lack * lack;
        const Vector scale = (all(1) - all_around) / total;
        for (std::size_t i = 0; i < points.size(); ++i) {
            Vector emphasis = all(0);
            for (std::size_t corner = 0; corner < sounds.emphasis.size(); ++corner) {
                emphasis =
                    hn::MulAdd(load(sounds.emphasis[corner][lane]), all(points[i].corners[corner]), emphasis);
            }
            const Vector power = hn::MulAdd(aimed[i], scale, all_around * all(points[i].share)) * emphasis;
            for (float* const sum : {&powers.speakers[points[i].speaker][lane], &powers.total[lane]}) {
                store(load(*sum) + power, *sum);
            }
        }
    }
}

}  // namespace
}  // namespace roomtone::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace roomtone {
namespace {

/// Across a wider gap, a sound would jump from one speaker to the other.
constexpr float widest_gap = 150;

/// From `from`, clockwise to `to`: above zero, and a whole turn if they are the same.
float gap_between(float from, float to) {
    const float gap = to - from - 360 * std::floor((to - from) / 360);
    return gap > 0 ? gap : 360;
}

/// The gaps from one of `angles` to its nearest neighbours. Of two at one angle, the later is clockwise.
std::pair<float, float> gaps_around(std::span<const float> angles, std::size_t own) {
    constexpr float touching = 0.1F;
    float before = 360;
    float after = 360;
    for (std::size_t other = 0; other < angles.size(); ++other) {
        if (const float gap = gap_between(angles[own], angles[other]); gap < 360) {
            before = std::min(before, 360 - gap);
            after = std::min(after, gap);
        } else if (other != own) {
            (other < own ? before : after) = touching;
        }
    }
    return {std::max(before, touching), std::max(after, touching)};
}

/// The axis along which `degrees` measures one, and a point `gap` clockwise from it measures zero.
Bearing axis_towards(float degrees, float gap) {
    const Bearing square = bearing_at(degrees + gap - 90);
    const float length = bearing_at(gap).right;
    return {square.right / length, square.front / length};
}

/// The head's speakers, in turn around it.
constexpr auto around_head = [] {
    std::array<std::size_t, Head::degrees.size()> speakers{};
    std::ranges::iota(speakers, 0);
    std::ranges::sort(speakers, {}, [](std::size_t speaker) { return Head::degrees[speaker]; });
    return speakers;
}();

/// A head's speakers add up in phase at the ears, so a sound in several is louder than their powers say.
void allow_for_coherence(Panner::Powers& powers) {
    constexpr float likeness_of_neighbours = 0.95F;
    Lanes together = powers.total;
    for (std::size_t i = 0; i < around_head.size(); ++i) {
        const Lanes& own = powers.speakers[around_head[i]];
        const Lanes& next = powers.speakers[around_head[(i + 1) % around_head.size()]];
        for (std::size_t lane = 0; lane < max_lanes; ++lane) {
            together[lane] += 2 * likeness_of_neighbours * std::sqrt(own[lane] * next[lane]);
        }
    }
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        const float correction = powers.total[lane] / (together[lane] + 1e-20F);
        for (Lanes& power : powers.speakers) {
            power[lane] *= correction;
        }
    }
}

}  // namespace

HWY_EXPORT(pan_sounds);

Spread spread_of_channel(std::size_t index, std::size_t count) noexcept {
    if (count == 2) {
        return Spread::side;
    }
    return (count == 6 || count == 8) && index == static_cast<std::size_t>(Role::lfe) ? Spread::lfe
                                                                                      : Spread::point;
}

Panner::Panner(const Layout& layout) noexcept
    : speakers_(layout.head ? Head::degrees.size() : layout.speakers), has_head_(layout.head != nullptr) {
    std::array<float, most_points> angles{};
    const auto add = [&](std::size_t speaker, float degrees) {
        angles[point_count_] = degrees;
        points_[point_count_++].speaker = speaker;
    };
    for (std::size_t speaker = 0; speaker < speakers_; ++speaker) {
        if (layout.head) {
            add(speaker, Head::degrees[speaker]);
        } else if (layout.places[speaker].role == Role::lfe) {
            lfe_ = speaker;
        } else {
            add(speaker, layout.places[speaker].degrees);
        }
    }
    // A lone speaker stands for all four corners, so that it takes each one's emphasis alike.
    if (point_count_ == 1) {
        point_count_ = 0;
        for (const Speaker& corner : quad_layout.channels()) {
            add(points_[0].speaker, corner.degrees);
        }
    }
    const auto real = std::span(angles).first(point_count_);
    for (std::size_t i = 0; i < real.size(); ++i) {
        const auto [before, after] = gaps_around(real, i);
        if (before > widest_gap) {
            add(points_[i].speaker, angles[i] - before / 3);
        }
        if (after > widest_gap) {
            add(points_[i].speaker, angles[i] + after / 3);
        }
    }

    for (std::size_t i = 0; i < point_count_; ++i) {
        const auto [before, after] = gaps_around(std::span(angles).first(point_count_), i);
        Point& point = points_[i];
        point.bearing = bearing_at(angles[i]);
        point.clockwise = axis_towards(angles[i], after);
        point.anticlockwise = axis_towards(angles[i], -before);
        point.share = (before + after) / 720;
        point.corners = corner_shares(point.bearing);
    }
}

void Panner::pan(const Sounds& sounds, Powers& powers) const noexcept {
    powers = {};
    HWY_DYNAMIC_DISPATCH(pan_sounds)(points(), sounds, powers);
    if (has_head_) {
        allow_for_coherence(powers);
    }
    for (std::size_t lane = 0; lfe_ < speakers_ && lane < max_lanes; ++lane) {
        for (std::size_t speaker = 0; sounds.lfe[lane] > 0 && speaker < speakers_; ++speaker) {
            powers.speakers[speaker][lane] = speaker == lfe_ ? 1 : 0;
        }
    }
}

std::array<float, max_speakers> speaker_gains(const Layout& layout, Bearing bearing) noexcept {
    Panner::Sounds sounds{.right = {bearing.right}, .front = {bearing.front}};
    sounds.emphasis.fill({1});
    Panner::Powers powers;
    Panner(layout).pan(sounds, powers);
    std::array<float, max_speakers> gains{};
    std::ranges::transform(powers.speakers, gains.begin(),
                           [](const Lanes& power) { return std::sqrt(power[0]); });
    return gains;
}

}  // namespace roomtone
#endif
