#pragma once

#include <cstddef>
#include <functional>

#include "bank/textures/filter.h"
#include "bank/textures/synthesis.h"

namespace roomtone::bank {

/// Audio on a circle. Every operation wraps around, so no frame is more of a seam than any other.
/// It starts silent, and each operation returns a new loop.
class Loop {
public:
    /// `random` must outlive the loop and all that are made from it.
    Loop(std::size_t channels, std::size_t frames, Random& random);

    /// Adds white noise, different in each channel.
    [[nodiscard]] Loop noise() const;
    /// Adds impacts too many and too small to make one by one: single samples, mostly faint and
    /// now and then strong, `rate` times a second in each channel.
    [[nodiscard]] Loop sparks(double rate) const;
    /// Adds a steady tone with these harmonics, tuned so that whole cycles fit.
    [[nodiscard]] Loop hum(double hertz, std::initializer_list<double> harmonics) const;
    /// Adds `rate` sounds a second, and at least one to a channel, each with its own time, level and pan.
    [[nodiscard]] Loop scatter(double rate, Decibels level_range, const Sound& sound) const;
    /// The same for sounds that cross from one channel to the next as they play.
    [[nodiscard]] Loop scatter_crossing(double rate, Decibels level_range, const Sound& sound) const;
    /// Adds `sound` every `period` or so in strict time, as a machine would.
    [[nodiscard]] Loop beat(Seconds period, const Sound& sound) const;
    /// Adds `layer` at an RMS of `level`.
    [[nodiscard]] Loop with(Decibels level, const Loop& layer) const;

    [[nodiscard]] Loop through(const Filter& filter) const;
    /// The same, with the filter tuned to `hertz` times the value of `curve`, which is a loop too.
    [[nodiscard]] Loop swept(const Filter& filter, double hertz, const Signal& curve) const;
    /// Multiplies by `curve` to a whole `power`. The curve reaches each channel a little later.
    [[nodiscard]] Loop following(const Signal& curve, int power) const;
    /// Lets each channel's gain wander between `floor` and 1, turning `rate` times a second.
    [[nodiscard]] Loop gusting(double rate, double floor) const;
    /// Adds reverberation, different in each channel, which falls 60 dB in `decay`.
    [[nodiscard]] Loop echoing(Seconds decay, Decibels level) const;

    /// The finished audio, without DC or subsonics.
    [[nodiscard]] Planes planes() const;

    [[nodiscard]] std::size_t frames() const noexcept { return planes_.front().size(); }

private:
    /// Puts a sound in the channel `nearer`, and some of it in the next.
    void place(std::size_t start, std::size_t nearer, const Signal& sound, double gain);
    /// Calls `add(start, nearer, gain)` for each of `rate` sounds a second.
    void for_each_slot(double rate, Decibels level_range,
                       const std::function<void(std::size_t, std::size_t, double)>& add) const;
    [[nodiscard]] double rms() const noexcept;

    Planes planes_;
    Random* random_;
};

}  // namespace roomtone::bank
