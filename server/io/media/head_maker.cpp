#include "io/media/head_maker.h"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>
#include <utility>

#include <kissfft.hh>

#include "core/base/ramp.h"
#include "io/media/resampler.h"

namespace roomtone {
namespace {

using Complex = std::complex<double>;
using Spectrum = std::vector<Complex>;
/// One value for each frequency from zero to half the rate.
using Curve = std::vector<double>;

constexpr std::size_t size = 4'096;
constexpr std::size_t bins = size / 2 + 1;
constexpr double hertz_per_bin = static_cast<double>(sample_rate) / size;

/// What is looked at of a response, around its first arrival. Anything later is the laboratory's walls.
constexpr Seconds before_onset{0.001};
constexpr Seconds after_onset{0.008};
/// Room for the ringing that comes before a delay of part of a frame.
constexpr double lead_frames = 8;
/// No head's ears are 1.5 ms apart.
constexpr double most_spread_frames = 72;

// Below the first, a measuring speaker is too weak to trust, and a head too small to cast a shadow.
constexpr double flat_below_hz = 150;
constexpr double measured_above_hz = 350;
/// Above this, or near the file's own limit, a measurement is mostly its filters and noise.
constexpr double highest_hz = 18'000;

double hertz_of(std::size_t bin) {
    return static_cast<double>(bin) * hertz_per_bin;
}

/// For each frame. The upper half of a spectrum holds the negative frequencies.
double radians_of(std::size_t bin) {
    return 2 * std::numbers::pi * std::remainder(static_cast<double>(bin), size) / size;
}

Spectrum transformed(const Spectrum& in, bool inverse) {
    static const kissfft<double> forwards(size, false);
    static const kissfft<double> backwards(size, true);
    Spectrum out(size);
    (inverse ? backwards : forwards).transform(in.data(), out.data());
    for (Complex& value : out) {
        value /= inverse ? size : 1;
    }
    return out;
}

Spectrum delayed(Spectrum spectrum, double frames) {
    for (std::size_t bin = 0; bin < size; ++bin) {
        spectrum[bin] *= std::polar(1.0, -radians_of(bin) * frames);
    }
    return spectrum;
}

/// The filter with these gains whose energy comes soonest, by way of the cepstrum.
Spectrum minimum_phase(const Curve& gains) {
    const double least = std::ranges::max(gains) * 1e-4;
    Spectrum logarithms(size);
    for (std::size_t bin = 0; bin < size; ++bin) {
        logarithms[bin] = std::log(std::max(gains[std::min(bin, size - bin)], least));
    }
    Spectrum cepstrum = transformed(logarithms, true);
    for (std::size_t i = 1; i < size / 2; ++i) {
        cepstrum[i] += std::exchange(cepstrum[size - i], 0);
    }
    Spectrum spectrum = transformed(cepstrum, false);
    std::ranges::transform(spectrum, spectrum.begin(), [](Complex value) { return std::exp(value); });
    return spectrum;
}

/// How many frames later than `soonest` the sound in `spectrum` comes, in the band that ears time.
double lag_of(const Spectrum& spectrum, const Spectrum& soonest) {
    Spectrum excess(size);
    for (std::size_t bin = 0; hertz_of(bin) < 4'000; ++bin) {
        excess[bin] = hertz_of(bin) < 300 ? 0 : std::polar(1.0, std::arg(spectrum[bin] / soonest[bin]));
    }
    // With one side of the spectrum alone, this is an envelope, and so the same for either polarity.
    const Spectrum envelope = transformed(excess, true);
    const std::size_t peak =
        std::ranges::max_element(envelope, {}, [](Complex value) { return std::norm(value); }) -
        envelope.begin();
    const double before = std::abs(envelope[(peak + size - 1) % size]);
    const double after = std::abs(envelope[(peak + 1) % size]);
    return std::remainder(static_cast<double>(peak), size) +
           (after - before) / (2 * (2 * std::abs(envelope[peak]) - before - after));
}

/// A response taken apart. To the ears, a head is a filter of minimum phase and a plain delay.
struct Path {
    Curve gains;
    double delay_frames = 0;
    /// As it was measured, less that delay.
    Spectrum spectrum;
};

Result<Path> path_of(const MeasuredHead::Response& response, double rate) {
    const std::vector<float>& samples = response.samples;
    const auto magnitude = [](float sample) { return std::abs(sample); };
    const float peak = samples.empty() ? 0 : magnitude(std::ranges::max(samples, {}, magnitude));
    if (!std::isnormal(peak) ||
        !std::isfinite(std::accumulate(samples.begin(), samples.end(), response.delay))) {
        return failure("one of its responses is silent, or holds what is not a number");
    }
    const auto onset =
        std::ranges::find_if(samples, [&](float sample) { return magnitude(sample) > peak / 4; });
    const std::ptrdiff_t first = onset - samples.begin() - std::lround(before_onset.count() * rate);

    std::ptrdiff_t next = first;
    const auto draw = [&](std::span<float> out) {
        for (float& sample : out) {
            sample = next >= 0 && next < std::ssize(samples) ? samples[next] / peak : 0;
            ++next;
        }
        return Result<>{};
    };
    std::vector<float> heard(std::lround((before_onset + after_onset).count() * sample_rate));
    return Resampler(1, rate, sample_rate).pull(draw, heard).transform([&] {
        Spectrum spectrum(size);
        for (std::size_t i = 0; i < heard.size(); ++i) {
            const double along = static_cast<double>(i) / static_cast<double>(heard.size());
            spectrum[i] = smooth_step(along, 1, 0.5) * heard[i] * peak;
        }
        spectrum = transformed(spectrum, false);
        Path path{Curve(bins)};
        std::transform(spectrum.begin(), spectrum.begin() + bins, path.gains.begin(),
                       [](Complex value) { return std::abs(value); });
        const double lag = lag_of(spectrum, minimum_phase(path.gains));
        path.delay_frames = (static_cast<double>(first) + response.delay) * sample_rate / rate + lag;
        path.spectrum = delayed(std::move(spectrum), -lag);
        return path;
    });
}

using Ring = std::array<Path, Head::degrees.size()>;

/// Leaves one ear's powers with a mean of one half, in every sixth of an octave.
void equalise(Ring& ring, double rate) {
    Curve sums(bins + 1);  // Of the powers below each bin.
    for (std::size_t bin = 0; bin < bins; ++bin) {
        sums[bin + 1] = std::accumulate(
            ring.begin(), ring.end(), sums[bin],
            [&](double sum, const Path& path) { return sum + path.gains[bin] * path.gains[bin]; });
    }
    const auto highest = static_cast<std::size_t>(std::min(highest_hz, 0.42 * rate) / hertz_per_bin);
    for (Path& path : ring) {
        for (std::size_t bin = 0; bin <= highest; ++bin) {
            const std::size_t reach = bin / 17;
            const double mean = (sums[bin + reach + 1] - sums[bin - reach]) /
                                static_cast<double>((2 * reach + 1) * ring.size());
            const double power = mean > 0 ? path.gains[bin] * path.gains[bin] / mean : 1;
            path.gains[bin] = std::sqrt(
                std::lerp(1, power, smooth_step(hertz_of(bin), flat_below_hz, measured_above_hz)) / 2);
        }
        std::fill(path.gains.begin() + static_cast<std::ptrdiff_t>(highest) + 1, path.gains.end(),
                  path.gains[highest]);
    }
}

/// How many frames the left filter must wait, for the two to differ in phase as the measured ears did, in
/// the band where that places a sound.
double left_lag(const Path& left, const Path& right, const Spectrum& left_filter,
                const Spectrum& right_filter) {
    double products = 0;
    double squares = 0;
    for (auto bin = static_cast<std::size_t>(250 / hertz_per_bin); hertz_of(bin) < 1'400; ++bin) {
        const Complex measured = left.spectrum[bin] * std::conj(right.spectrum[bin]);
        products += radians_of(bin) * std::arg(left_filter[bin] * std::conj(right_filter[bin] * measured));
        squares += radians_of(bin) * radians_of(bin);
    }
    return left.delay_frames - right.delay_frames + products / squares;
}

Head::Response response_of(const Spectrum& filter, double delay_frames) {
    Spectrum spectrum = delayed(filter, lead_frames + delay_frames);
    // A part of a frame's delay would ring for long at the very top, which nobody hears.
    for (std::size_t bin = 0; bin < size; ++bin) {
        spectrum[bin] *= smooth_step(hertz_of(std::min(bin, size - bin)), sample_rate / 2.0, highest_hz);
    }
    const Spectrum samples = transformed(spectrum, true);
    Head::Response response;
    for (std::size_t i = 0; i < response.size(); ++i) {
        response[i] = static_cast<float>(samples[i].real() *
                                         smooth_step(static_cast<double>(i), Head::taps, 0.75 * Head::taps));
    }
    return response;
}

}  // namespace

Result<std::shared_ptr<const Head>> make_head(const MeasuredHead& measured) {
    if (const bool in_range = measured.rate >= 8'000 && measured.rate <= 768'000; !in_range) {
        return failure("its rate is {} Hz, and must be from 8000 to 768000", measured.rate);
    }
    std::array<Ring, 2> ears;
    for (std::size_t ear = 0; ear < ears.size(); ++ear) {
        for (std::size_t speaker = 0; speaker < Head::degrees.size(); ++speaker) {
            auto path = path_of(measured.responses[speaker][ear], measured.rate);
            if (!path) {
                return failure(path);
            }
            ears[ear][speaker] = std::move(*path);
        }
        equalise(ears[ear], measured.rate);
    }

    auto head = std::make_shared<Head>();
    for (std::size_t speaker = 0; speaker < Head::degrees.size(); ++speaker) {
        const Spectrum left = minimum_phase(ears[0][speaker].gains);
        const Spectrum right = minimum_phase(ears[1][speaker].gains);
        const double lag = left_lag(ears[0][speaker], ears[1][speaker], left, right);
        if (const bool is_a_head = std::abs(lag) <= most_spread_frames; !is_a_head) {
            return failure("a sound from {} degrees reaches its ears {:.1f} ms apart, which no head's are",
                           Head::degrees[speaker], std::abs(lag) * 1'000 / sample_rate);
        }
        // Only the difference is kept. The rest is how far the speaker stood, and would make a comb filter of
        // a sound that is panned between two.
        head->responses[speaker] = {response_of(left, std::max(lag, 0.0)),
                                    response_of(right, std::max(-lag, 0.0))};
    }
    return head;
}

}  // namespace roomtone
