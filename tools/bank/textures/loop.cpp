#include "bank/textures/loop.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "bank/textures/reverberation.h"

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

/// Passes `circle` through `step(sample, frame)`, a filter with a memory of under half a second.
void filter_around(Signal& circle, auto step) {
    // A run-up over the end leaves the filter as the previous lap would have.
    for (std::size_t i = circle.size() - std::min(circle.size(), frames_in(0.5)); i < circle.size(); ++i) {
        step(circle[i], i);
    }
    for (std::size_t i = 0; i < circle.size(); ++i) {
        circle[i] = static_cast<float>(step(circle[i], i));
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

Loop Loop::sparks(double rate) const {
    Loop result = *this;
    const auto count = static_cast<int>(std::ceil(rate * seconds_in(frames())));
    for (Signal& plane : result.planes_) {
        for (int spark = 0; spark < count; ++spark) {
            // They fall evenly over a disc around the listener, so few are near.
            const double distance = std::sqrt(random_->between(0.004, 1));
            const double strength = hiss(*random_) / distance;
            plane[random_->next() % frames()] += static_cast<float>(strength);
        }
    }
    return result;
}

Loop Loop::hum(double hertz, std::initializer_list<double> harmonics) const {
    Loop result = *this;
    double fundamental = std::round(hertz * seconds_in(frames()));
    for (Signal& plane : result.planes_) {
        double cycles = 0;
        for (const double strength : harmonics) {
            cycles += fundamental;
            const double phase = random_->between(0, 1);
            const auto partial = [&](double progress, std::size_t) {
                return sine(phase + cycles * progress);
            };
            add_around(plane, 0, synthesise(frames(), partial), strength);
        }
        // One cycle more in a lap is the same note, and yet uncorrelated with the last channel's.
        ++fundamental;
    }
    return result;
}

Loop Loop::scatter(double rate, Decibels level_range, const Sound& sound) const {
    Loop result = *this;
    for_each_slot(rate, level_range, [&](std::size_t start, std::size_t nearer, double gain) {
        result.place(start, nearer, sound(*random_), gain);
    });
    return result;
}

Loop Loop::scatter_crossing(double rate, Decibels level_range, const Sound& sound) const {
    Loop result = *this;
    for_each_slot(rate, level_range, [&](std::size_t start, std::size_t nearer, double gain) {
        const Signal whole = sound(*random_);
        for (const std::size_t side : {0, 1}) {
            const Signal part = synthesise(whole.size(), [&](double progress, std::size_t frame) {
                const double crossed = 0.1 + 0.8 * ease(std::max(0.0, 2.5 * progress - 0.75));
                return whole[frame] * sine((side == 0 ? 1 - crossed : crossed) / 4);
            });
            const std::size_t delay = side * frames_in(random_->between(0.004, 0.02));
            add_around(result.planes_[(nearer + side) % planes_.size()], start + delay, part, gain);
        }
    });
    return result;
}

Loop Loop::beat(Seconds period, const Sound& sound) const {
    Loop result = *this;
    const std::size_t beats = std::max<std::size_t>(1, frames() / frames_in(period.count()));
    for (std::size_t count = 0; count < beats; ++count) {
        result.place(count * frames() / beats, count % planes_.size(), sound(*random_), 1);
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
        filter_around(plane,
                      [running = filter](double sample, std::size_t) mutable { return running(sample); });
    }
    return result;
}

Loop Loop::swept(const Filter& filter, double hertz, const Signal& curve) const {
    Loop result = *this;
    for (Signal& plane : result.planes_) {
        filter_around(plane, [&, running = filter](double sample, std::size_t frame) mutable {
            if (frame % frames_per_tuning == 0) {
                running.tune(hertz * curve[frame]);
            }
            return running(sample);
        });
    }
    return result;
}

Loop Loop::following(const Signal& curve, int power) const {
    Loop result = *this;
    Signal gains = curve;
    for (int times = 1; times < power; ++times) {
        std::ranges::transform(gains, curve, gains.begin(), std::multiplies{});
    }
    const auto lag = static_cast<std::ptrdiff_t>(frames_in(0.2) % frames());
    for (Signal& plane : result.planes_) {
        std::ranges::transform(plane, gains, plane.begin(), std::multiplies{});
        std::ranges::rotate(gains, gains.end() - lag);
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
    Signal send(frames());
    for (const Signal& plane : planes_) {
        add_around(send, 0, plane, to_gain(level).value);
    }
    Loop result = *this;
    const Planes wet = reverberation(send, planes_.size(), decay);
    for (std::size_t channel = 0; channel < planes_.size(); ++channel) {
        add_around(result.planes_[channel], 0, wet[channel], 1);
    }
    return result;
}

Planes Loop::planes() const {
    return through(Filter::highpass(25)).planes_;
}

void Loop::place(std::size_t start, std::size_t nearer, const Signal& sound, double gain) {
    if (planes_.size() == 1) {
        add_around(planes_.front(), start, sound, gain);
        return;
    }
    const double angle = random_->between(0, std::numbers::pi / 5);
    add_around(planes_[nearer], start, sound, gain * std::cos(angle));
    // Spaced microphones hear a sound at different times, which keeps the image wide.
    const std::size_t later = start + frames_in(random_->between(0.0005, 0.008));
    add_around(planes_[(nearer + 1) % planes_.size()], later, sound, gain * std::sin(angle));
}

void Loop::for_each_slot(double rate, Decibels level_range,
                         const std::function<void(std::size_t, std::size_t, double)>& add) const {
    const auto channels = static_cast<int>(planes_.size());
    const int count = channels * static_cast<int>(std::ceil(rate * seconds_in(frames()) / channels));
    const double spacing = static_cast<double>(frames()) / count;
    double gain = 1;
    for (int slot = 0; slot < count; ++slot) {
        // Going round the channels in turn, at one level, keeps them in balance however few the sounds.
        const std::size_t nearer = slot % planes_.size();
        if (nearer == 0) {
            gain = to_gain({random_->between(-level_range.value, 0)}).value;
        }
        // Each strays only a little from its slot: a long gap or a pile-up would give the loop away.
        add(static_cast<std::size_t>((slot + random_->between(0, 2)) * spacing), nearer, gain);
    }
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
