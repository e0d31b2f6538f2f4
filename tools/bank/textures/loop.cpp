#include "bank/textures/loop.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace roomtone::bank {
namespace {

/// What runs past the end of `circle` comes in at its start, as many times as it takes.
void add_around(Signal& circle, std::size_t start, std::span<const float> sound, double gain) {
    for (start %= circle.size(); !sound.empty(); start = 0) {
        const std::size_t count = std::min(sound.size(), circle.size() - start);
        for (std::size_t i = 0; i < count; ++i) {
            circle[start + i] += static_cast<float>(gain) * sound[i];
        }
        sound = sound.subspan(count);
    }
}

}  // namespace

Loop::Loop(std::size_t channels, std::size_t frames, Random& random)
    : planes_(channels, Signal(frames)), random_(&random) {}

Loop Loop::noise() const {
    Loop result = *this;
    for (Signal& plane : result.planes_) {
        for (float& sample : plane) {
            sample += static_cast<float>(hiss(*random_));
        }
    }
    return result;
}

Loop Loop::scatter(double rate, Decibels level_range, const std::function<Signal(Random&)>& sound) const {
    Loop result = *this;
    const auto count = static_cast<int>(std::ceil(rate * seconds_in(frames())));
    const double spacing = static_cast<double>(frames()) / count;
    for (int slot = 0; slot < count; ++slot) {
        // Each strays only a little from its slot: a long gap or a pile-up would give the loop away.
        const auto start = static_cast<std::size_t>((slot + random_->between(0, 2)) * spacing);
        const double gain = to_gain({random_->between(-level_range.value, 0)}).value;
        const Signal samples = sound(*random_);
        if (planes_.size() == 1) {
            add_around(result.planes_.front(), start, samples, gain);
            continue;
        }
        // Going round the channels in turn keeps them in balance, however few the sounds.
        const std::size_t nearer = slot % planes_.size();
        const double angle = random_->between(0, std::numbers::pi / 4);
        add_around(result.planes_[nearer], start, samples, gain * std::cos(angle));
        // Spaced microphones hear a sound at different times, which keeps the image wide.
        const std::size_t later = start + frames_in(random_->between(0.001, 0.012));
        add_around(result.planes_[(nearer + 1) % planes_.size()], later, samples, gain * std::sin(angle));
    }
    return result;
}

Loop Loop::with(Decibels level, const Loop& layer) const {
    Loop result = *this;
    const double gain = to_gain(level).value / layer.rms();
    for (std::size_t channel = 0; channel < planes_.size(); ++channel) {
        add_around(result.planes_[channel], 0, layer.planes_[channel], gain);
    }
    return result;
}

Loop Loop::through(const Filter& filter) const {
    Loop result = *this;
    for (Signal& plane : result.planes_) {
        // A run-up over the last second leaves the filter as the previous lap would have.
        Filter running = filter;
        for (const float sample : std::span(plane).last(std::min(frames(), frames_in(1)))) {
            running(sample);
        }
        for (float& sample : plane) {
            sample = static_cast<float>(running(sample));
        }
    }
    return result;
}

Loop Loop::gusting(double rate, double floor) const {
    Loop result = *this;
    // A gust reaches all the channels, but not equally.
    const Signal shared = drift(frames(), rate, 0, 0.7, *random_);
    for (Signal& plane : result.planes_) {
        const Signal own = drift(frames(), rate * 1.7, 0, 0.3, *random_);
        for (std::size_t i = 0; i < plane.size(); ++i) {
            plane[i] *= static_cast<float>(floor + (1 - floor) * (shared[i] + own[i]));
        }
    }
    return result;
}

Loop Loop::echoing(Seconds decay, Decibels level) const {
    constexpr int echoes = 48;
    constexpr double last_echo_db = -36;
    // The echoes' powers are a geometric series, scaled here to sum to `level`.
    const double ratio = to_gain({last_echo_db / echoes}).value;
    const double first_gain = to_gain(level).value * std::sqrt(1 - ratio * ratio);
    const double spacing = decay.count() * (last_echo_db / -60) / echoes;

    Loop result = *this;
    for (std::size_t channel = 0; channel < planes_.size(); ++channel) {
        for (int echo = 0; echo < echoes; ++echo) {
            const double delay = (echo + random_->between(1, 2)) * spacing;
            const double gain = std::copysign(first_gain * std::pow(ratio, echo), hiss(*random_));
            const Signal& source = planes_[(channel + echo) % planes_.size()];
            add_around(result.planes_[channel], frames_in(delay), source, gain);
        }
    }
    return result;
}

Planes Loop::planes() const {
    return through(Filter::highpass(25)).planes_;
}

double Loop::rms() const noexcept {
    double energy = 0;
    for (const Signal& plane : planes_) {
        for (const double sample : plane) {
            energy += sample * sample;
        }
    }
    return std::sqrt(energy / static_cast<double>(planes_.size() * frames()));
}

}  // namespace roomtone::bank
