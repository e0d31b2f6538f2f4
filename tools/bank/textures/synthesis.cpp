#include "bank/textures/synthesis.h"

#include <algorithm>
#include <numeric>

namespace roomtone::bank {

void add_at(Signal& mix, double time, std::span<const float> sound, double gain) {
    const std::size_t start = frames_in(time);
    mix.resize(std::max(mix.size(), start + sound.size()));
    for (std::size_t i = 0; i < sound.size(); ++i) {
        mix[start + i] += static_cast<float>(gain) * sound[i];
    }
}

Signal filtered(Signal signal, Filter filter) {
    for (float& sample : signal) {
        sample = static_cast<float>(filter(sample));
    }
    return signal;
}

Signal swelling(Signal signal, double attack, double release) {
    const double step = 1 / static_cast<double>(signal.size());
    for (std::size_t i = 0; i < signal.size(); ++i) {
        signal[i] *= static_cast<float>(swell(static_cast<double>(i) * step, attack, release));
    }
    return signal;
}

Signal levelled(Signal signal) {
    const double energy = std::inner_product(signal.begin(), signal.end(), signal.begin(), 1e-30);
    const auto gain = static_cast<float>(std::sqrt(static_cast<double>(signal.size()) / energy));
    for (float& sample : signal) {
        sample *= gain;
    }
    return signal;
}

Signal saturated(Signal sound, double drive) {
    const float peak = std::abs(std::ranges::max(sound, {}, [](float sample) { return std::abs(sample); }));
    for (float& sample : sound) {
        sample = std::tanh(static_cast<float>(drive) * sample / peak);
    }
    return sound;
}

Signal train(std::span<const float> grain, double seconds, double period, double jitter, Random& random) {
    Signal grains;
    double time = 0;
    while (time < seconds) {
        add_at(grains, time, grain, random.between(0.7, 1));
        time += period * (1 + jitter * hiss(random));
    }
    return grains;
}

Signal burst(double seconds, Filter colour, Random& random) {
    return synthesise(frames_in(seconds), [&](double progress, std::size_t) {
        const double left = (1 - progress) * (1 - progress);
        return colour(hiss(random)) * left * left * ease(progress * 50);
    });
}

Signal drift(std::size_t frames, double rate, double low, double high, Random& random) {
    const auto turns = std::max(2, static_cast<int>(rate * seconds_in(frames)));
    std::vector<double> values(turns);
    std::ranges::generate(values, [&] { return random.between(low, high); });
    values.push_back(values.front());

    return synthesise(frames, [&](double progress, std::size_t) {
        const double position = progress * turns;
        const auto turn = static_cast<int>(position);
        return values[turn] + (values[turn + 1] - values[turn]) * ease(position - turn);
    });
}

}  // namespace roomtone::bank
