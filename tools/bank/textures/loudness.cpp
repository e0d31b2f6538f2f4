#include "bank/textures/loudness.h"

#include <memory>
#include <new>

#include <ebur128.h>

namespace roomtone::bank {

double lufs_of(const Planes& planes) {
    const auto channels = static_cast<unsigned>(planes.size());
    const auto destroy = [](ebur128_state* state) { ebur128_destroy(&state); };
    const std::unique_ptr<ebur128_state, decltype(destroy)> meter(
        ebur128_init(channels, sample_rate, EBUR128_MODE_I), destroy);
    if (!meter) {
        throw std::bad_alloc();
    }
    // The default map weights the rear of a quad bed, which may turn to face any way.
    for (unsigned channel = 0; channel < channels; ++channel) {
        ebur128_set_channel(meter.get(), channel, EBUR128_CENTER);
    }
    const std::vector<float> samples = interleave(planes);
    ebur128_add_frames_float(meter.get(), samples.data(), samples.size() / channels);
    double lufs = 0;
    ebur128_loudness_global(meter.get(), &lufs);
    return lufs;
}

std::vector<float> interleave(const Planes& planes) {
    const std::size_t frames = planes.front().size();
    std::vector<float> samples(frames * planes.size());
    for (std::size_t channel = 0; channel < planes.size(); ++channel) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            samples[frame * planes.size() + channel] = planes[channel][frame];
        }
    }
    return samples;
}

}  // namespace roomtone::bank
