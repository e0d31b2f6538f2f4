#include "support/recording.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace roomtone::test {
namespace {

using std::numbers::pi;

/// `sign` is 1 for a high-pass and -1 for a low-pass.
Recording butterworth(Recording recording, double hz, double sign) {
    const double angle = 2 * pi * hz / sample_rate;
    for (Samples& channel : recording.channels) {
        for (const int pole : {1, 3, 5, 7}) {
            const double alpha = std::sin(angle) * std::cos(pole * pi / 16);
            const double b0 = (1 + sign * std::cos(angle)) / 2 / (1 + alpha);
            const double a1 = -2 * std::cos(angle) / (1 + alpha);
            const double a2 = (1 - alpha) / (1 + alpha);
            double z1 = 0;
            double z2 = 0;
            for (float& sample : channel) {
                const double out = b0 * sample + z1;
                z1 = -2 * sign * b0 * sample - a1 * out + z2;
                z2 = b0 * sample - a2 * out;
                sample = static_cast<float>(out);
            }
        }
    }
    return recording;
}

/// The amplitude and phase of one frequency, through a Hann window.
std::complex<double> component(const Samples& samples, double hz) {
    const auto frames = static_cast<double>(samples.size());
    std::complex<double> sum;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto frame = static_cast<double>(i);
        sum += samples[i] * (1 - std::cos(2 * pi * frame / frames)) *
               std::polar(1.0, -2 * pi * hz * frame / sample_rate);
    }
    return sum * (2 / frames);
}

}  // namespace

void Recording::append(const Block& block) {
    for (std::size_t speaker = 0; speaker < channels.size(); ++speaker) {
        const Channel& samples = block.speakers.at(speaker);
        channels[speaker].insert(channels[speaker].end(), samples.begin(), samples.end());
    }
}

double Recording::seconds() const {
    return static_cast<double>(channels.at(0).size()) / sample_rate;
}

Recording Recording::between(double start, double end) const {
    if (start < 0 || start >= end || std::lround(end * sample_rate) > std::ssize(channels.at(0))) {
        throw std::out_of_range("that stretch is not in the recording");
    }
    Recording part;
    for (const Samples& channel : channels) {
        part.channels.emplace_back(channel.begin() + std::lround(start * sample_rate),
                                   channel.begin() + std::lround(end * sample_rate));
    }
    return part;
}

Recording Recording::speakers(std::initializer_list<Speaker> wanted) const {
    Recording part;
    for (const Speaker speaker : wanted) {
        part.channels.push_back(channels.at(speaker));
    }
    return part;
}

Recording Recording::above(double hz) const {
    return butterworth(*this, hz, 1);
}

Recording Recording::below(double hz) const {
    return butterworth(*this, hz, -1);
}

double Recording::rms_db() const {
    double energy = 0;
    for (const Samples& channel : channels) {
        energy += std::inner_product(channel.begin(), channel.end(), channel.begin(), 0.0);
    }
    return power_db(energy / static_cast<double>(channels.at(0).size()));
}

double Recording::peak_db() const {
    float peak = 0;
    for (const Samples& channel : channels) {
        for (const float sample : channel) {
            peak = std::isnan(sample) ? INFINITY : std::max(peak, std::abs(sample));
        }
    }
    return amplitude_db(peak);
}

double Recording::gain_db(double hz, double peak) const {
    double power = 0;
    for (const Samples& channel : channels) {
        power += std::norm(component(channel, hz) / peak);
    }
    return power_db(power);
}

double Recording::phase_of(double hz) const {
    return std::remainder(std::arg(component(channels.at(0), hz)) / (2 * pi) + 0.25, 1);
}

double Recording::decay_seconds() const {
    std::vector<double> to_come(channels.at(0).size() + 1);
    for (std::size_t frame = to_come.size() - 1; frame-- > 0;) {
        to_come[frame] = to_come[frame + 1];
        for (const Samples& channel : channels) {
            to_come[frame] += std::pow(channel[frame], 2);
        }
    }
    const auto reaching = [&](double db) {
        return std::ranges::lower_bound(to_come, to_come.front() * std::pow(10, db / 10), std::greater{});
    };
    return 2 * static_cast<double>(reaching(-35) - reaching(-5)) / sample_rate;
}

double Recording::click_db(double settling) const {
    const double peak = after(settling).peak_db();
    return peak < -60 ? 0 : above(4'000).after(settling).peak_db() - peak - 12;
}

}  // namespace roomtone::test
