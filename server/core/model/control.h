#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/model/ids.h"

namespace roomtone {

enum class Unit : std::uint8_t { number, decibels, hertz, seconds, length, degrees };

/// The value of every signal, by SignalId.
using Signals = std::span<const double>;

/// Straight lines between points, level beyond the first and last.
struct Curve {
    struct Point {
        double value = 0;
        double result = 0;
    };

    SignalId signal{};
    std::vector<Point> points;  ///< At least one, in order of value.

    /// Frequencies move evenly in octaves.
    [[nodiscard]] double at(double value, Unit unit) const noexcept;
};

/// A parameter that is a number, or follows signals along curves.
/// With several curves, decibels add, the lowest frequency wins, and anything else multiplies.
class Control {
public:
    Control() = default;
    explicit Control(double constant) noexcept : lowest_(constant), highest_(constant) {}
    /// Results stay within `min` and `max` however the curves combine.
    Control(std::vector<Curve> curves, Unit unit, double min, double max);

    [[nodiscard]] double at(Signals signals) const noexcept {
        return curves_.empty() ? lowest_ : follow(signals);
    }

    [[nodiscard]] bool is_constant() const noexcept { return curves_.empty(); }
    [[nodiscard]] std::span<const Curve> curves() const noexcept { return curves_; }
    /// Bounds on what it can be.
    [[nodiscard]] double lowest() const noexcept { return lowest_; }
    [[nodiscard]] double highest() const noexcept { return highest_; }

private:
    [[nodiscard]] double follow(Signals signals) const noexcept;

    std::vector<Curve> curves_;
    double lowest_ = 0;
    double highest_ = 0;
    Unit unit_ = Unit::number;
};

}  // namespace roomtone
