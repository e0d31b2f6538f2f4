#pragma once

#include <vector>

#include "core/base/bearing.h"
#include "core/base/units.h"
#include "core/base/vec3.h"

namespace roomtone {

/// Works out the direction of many sounds, and how much of each survives the distance.
///
/// Between its two falloff distances a sound follows the inverse-distance law, tapered so that it
/// reaches silence exactly at the second.
class Locator {
public:
    /// `metre` is one metre in the game's units.
    Locator(std::size_t capacity, double metre);

    void place(std::size_t index, Vec3 position, double full_within, double silent_beyond) noexcept;
    /// Makes both its falloff distances this many times as long, until it is next placed.
    void stretch(std::size_t index, double factor) noexcept { columns_.stretch[index] = factor; }
    void move(std::size_t from, std::size_t to) noexcept;

    /// Brings `bearing`, `distance` and `gain` up to date for the first `count` sounds. Bearings are from
    /// the camera, and the rest from the listener.
    void locate(const Pose& listener, Vec3 camera, std::size_t count) noexcept;

    [[nodiscard]] Bearing bearing(std::size_t index) const noexcept {
        return {static_cast<float>(columns_.right[index]), static_cast<float>(columns_.front[index])};
    }
    [[nodiscard]] Gain gain(std::size_t index) const noexcept {
        return {static_cast<float>(columns_.gain[index])};
    }

    [[nodiscard]] double distance(std::size_t index) const noexcept { return columns_.distance[index]; }
    [[nodiscard]] Vec3 position(std::size_t index) const noexcept {
        return {columns_.x[index], columns_.y[index], columns_.z[index]};
    }

    /// Parallel arrays, each padded to a whole vector.
    struct Columns {
        std::vector<double> x, y, z, full_within, silent_beyond, stretch;
        std::vector<double> right, front, distance, gain;
    };

private:
    Columns columns_;
    double metre_;
};

}  // namespace roomtone
