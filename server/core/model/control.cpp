#include "core/model/control.h"

#include <algorithm>
#include <cmath>

namespace roomtone {
namespace {

/// Combines one result from each curve. Each step is kept finite, so no number of curves overflows.
double combine(std::span<const Curve> curves, Unit unit, const auto& result_of) {
    double combined = result_of(curves.front());
    for (const Curve& curve : curves.subspan(1)) {
        const double result = result_of(curve);
        if (unit == Unit::decibels) {
            combined += result;
        } else if (unit == Unit::hertz) {
            combined = std::min(combined, result);
        } else {
            combined = std::clamp(combined * result, -1e100, 1e100);
        }
    }
    return combined;
}

}  // namespace

double Curve::at(double value, Unit unit) const noexcept {
    const auto after = std::ranges::upper_bound(points, value, {}, &Point::value);
    if (after == points.begin()) {
        return after->result;
    }
    const Point& before = *(after - 1);
    if (after == points.end()) {
        return before.result;
    }
    const double along = (value - before.value) / (after->value - before.value);
    return unit == Unit::hertz ? before.result * std::pow(after->result / before.result, along)
                               : std::lerp(before.result, after->result, along);
}

Control::Control(std::vector<Curve> curves, Unit unit, double min, double max)
    : curves_(std::move(curves)), lowest_(min), highest_(max), unit_(unit) {
    // Products of results that may be negative are not in order, so those keep the widest bounds.
    if (min >= 0 || unit == Unit::decibels) {
        const auto least = [](const Curve& curve) {
            return std::ranges::min(curve.points, {}, &Curve::Point::result).result;
        };
        const auto most = [](const Curve& curve) {
            return std::ranges::max(curve.points, {}, &Curve::Point::result).result;
        };
        lowest_ = std::clamp(combine(curves_, unit, least), min, max);
        highest_ = std::clamp(combine(curves_, unit, most), min, max);
    }
}

double Control::follow(Signals signals) const noexcept {
    const auto result = [&](const Curve& curve) { return curve.at(signals[index_of(curve.signal)], unit_); };
    return std::clamp(combine(curves_, unit_, result), lowest_, highest_);
}

}  // namespace roomtone
