#include "support/sounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <stdexcept>

#include <sndfile.hh>

#include "core/base/random.h"

namespace roomtone::test {
namespace {

/// In the order of Codec.
constexpr auto formats = std::to_array<int>({
    SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    SF_FORMAT_WAV | SF_FORMAT_PCM_U8,
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    SF_FORMAT_WAV | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_PCM_32,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
    SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
    SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
    SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
    SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    SF_FORMAT_OGG | SF_FORMAT_OPUS,
    SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
});

std::size_t frames_in(double seconds, int rate) {
    return std::lround(seconds * rate);
}

}  // namespace

Samples sine(const Sine& wave) {
    Samples samples(frames_in(wave.seconds, wave.rate));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double turns = wave.phase + wave.hz * static_cast<double>(i) / wave.rate;
        samples[i] = static_cast<float>(wave.peak * std::sin(2 * std::numbers::pi * turns));
    }
    return samples;
}

Samples low_and_high() {
    Samples samples = sine({.hz = 100});
    std::ranges::transform(samples, sine({.hz = 5'000}), samples.begin(), std::plus{});
    return samples;
}

Samples noise(double seconds, std::uint64_t seed, int rate) {
    Random random(seed, "noise");
    Samples samples(frames_in(seconds, rate));
    for (float& sample : samples) {
        sample = static_cast<float>(random.between(-0.1, 0.1) * std::numbers::sqrt3);
    }
    return samples;
}

Channels numbered_channels(std::size_t count) {
    Channels channels;
    for (std::size_t channel = 1; channel <= count; ++channel) {
        channels.push_back(sine({.hz = pitch_of_channel(channel), .peak = numbered_peak}));
    }
    return channels;
}

void save_sound(const std::string& path, const Channels& channels, const Saving& saving) {
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    SndfileHandle file(path, SFM_WRITE, formats.at(static_cast<std::size_t>(saving.codec)),
                       static_cast<int>(channels.size()), saving.rate);
    if (file.error() != SF_ERR_NO_ERROR) {
        throw std::runtime_error(path + ": " + file.strError());
    }
    if (saving.loop) {
        SF_INSTRUMENT instrument{};
        instrument.loop_count = 1;
        instrument.loops[0] = {SF_LOOP_FORWARD, saving.loop->first, saving.loop->second, 0};
        file.command(SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    }
    if (saving.cue) {
        SF_CUES cues{.cue_count = 1};
        cues.cue_points[0].sample_offset = *saving.cue;
        file.command(SFC_SET_CUE, &cues, sizeof cues);
    }
    Samples interleaved;
    for (std::size_t frame = 0; frame < channels.front().size(); ++frame) {
        for (const Samples& channel : channels) {
            interleaved.push_back(channel[frame]);
        }
    }
    for (std::size_t time = 0; time < saving.times; ++time) {
        file.write(interleaved.data(), std::ssize(interleaved));
    }
}

Channels load_sound(const std::string& path, int from_second) {
    SndfileHandle file(path);
    if (file.error() != SF_ERR_NO_ERROR) {
        throw std::runtime_error(path + ": " + file.strError());
    }
    const sf_count_t first = file.seek(sf_count_t{from_second} * file.samplerate(), SEEK_SET);
    Samples interleaved((file.frames() - first) * file.channels());
    interleaved.resize(file.read(interleaved.data(), std::ssize(interleaved)));
    Channels channels(file.channels());
    for (std::size_t i = 0; i < interleaved.size(); ++i) {
        channels[i % channels.size()].push_back(interleaved[i]);
    }
    return channels;
}

}  // namespace roomtone::test
