#include "io/media/clip_loader.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/units.h"
#include "io/media/linear_prediction.h"
#include "io/media/loop_reader.h"
#include "io/media/resampler.h"

namespace roomtone {
namespace {

using Planes = std::vector<std::vector<float>>;

Result<> check_fits_in_memory(const SoundFile& file, std::size_t channels) {
    // What is decoded at once is at the file's own rate, so a higher one counts for more.
    const double seconds = static_cast<double>(file.frames()) * static_cast<double>(channels) /
                           std::min(file.rate(), sample_rate);
    if (seconds > limits::clip_seconds) {
        return failure("it is too long to hold in memory: the limit is {} s of one channel at 48 kHz",
                       limits::clip_seconds);
    }
    return {};
}

/// Draws on a source of several channels, and gives their mean.
Resampler::Source mixed_down(Resampler::Source source, std::size_t channels) {
    if (channels == 1) {
        return source;
    }
    return [source = std::move(source), channels](std::span<float> mono) -> Result<> {
        std::vector<float> frames;
        while (!mono.empty()) {
            frames.resize(std::min<std::size_t>(mono.size(), 4'096) * channels);
            if (auto done = source(frames); !done) {
                return done;
            }
            const std::span run = mono.first(frames.size() / channels);
            std::ranges::fill(run, 0.0F);
            for (std::size_t channel = 0; channel < channels; ++channel) {
                for (std::size_t i = 0; i < run.size(); ++i) {
                    run[i] += frames[i * channels + channel];
                }
            }
            for (float& sum : run) {
                sum /= static_cast<float>(channels);
            }
            mono = mono.subspan(run.size());
        }
        return {};
    };
}

/// Both loops are written so that the compiler can use vectors.
Clip quantise(const Planes& planes) {
    // Without its sign, a float's bits rise with its size.
    auto peak = std::bit_cast<std::int32_t>(1e-20F);
    for (const auto& plane : planes) {
        for (const float sample : plane) {
            peak = std::max(peak, std::bit_cast<std::int32_t>(std::abs(sample)));
        }
    }
    Clip clip{.scale = std::bit_cast<float>(peak) / INT16_MAX};
    const auto rounded = [scale = clip.scale](float sample) {
        // A float of this size has no room for a fraction.
        constexpr float large = 0x1.8p23F;
        return static_cast<std::int16_t>(sample / scale + large - large);
    };
    for (const auto& plane : planes) {
        std::ranges::transform(plane, clip.channels.emplace_back(plane.size()).begin(), rounded);
    }
    return clip;
}

/// Gives one channel of a one-shot its leads, and brings it to the engine's rate.
Result<> finish_one_shot(std::vector<float>& plane, int rate) {
    // A sound this short is a click by design, and to carry it on would only repeat it.
    const std::size_t lead = lead_frames(rate);
    const bool is_click = plane.size() < 4 * lead;
    const std::vector<float> before = is_click ? std::vector<float>(lead) : lead_in(plane, lead);
    const std::vector<float> after = is_click ? before : lead_out(plane, lead);
    std::array<std::span<const float>, 3> parts{before, plane, after};
    const auto then_silence = [&](std::span<float> out) -> Result<> {
        for (std::span<const float>& left : parts) {
            const std::size_t frames = std::min(out.size(), left.size());
            std::copy_n(left.begin(), frames, out.begin());
            left = left.subspan(frames);
            out = out.subspan(frames);
        }
        std::ranges::fill(out, 0.0F);
        return {};
    };
    std::vector<float> converted((plane.size() + 2 * lead) * sample_rate / rate + 1);
    return Resampler(1, rate, sample_rate).pull(then_silence, converted).transform([&] {
        plane = std::move(converted);
    });
}

}  // namespace

Result<LoadedClip> load_loop(SoundFile file, ClipChannels channels) {
    const std::size_t count = channels == ClipChannels::mono ? 1 : file.selected().size();
    auto reader =
        check_fits_in_memory(file, count).and_then([&] { return LoopReader::open(std::move(file)); });
    if (!reader) {
        return failure(reader);
    }
    const SoundFile::Loop loop = reader->file().loop();
    const std::size_t rate = reader->file().rate();
    const std::size_t loop_frames = loop.frames() * sample_rate / rate;
    // The stored loop begins once the resampler has forgotten what came before the repeating part.
    const std::size_t settling = 1'024 * std::max<std::size_t>(rate / sample_rate, 1);
    std::vector<float> interleaved(((reader->periodic_from() + settling) * sample_rate / rate + loop_frames) *
                                   count);
    const Resampler::Source all = [&](std::span<float> out) { return reader->read(out); };
    const auto source = count == 1 ? mixed_down(all, reader->file().selected().size()) : all;
    Resampler resampler(count, static_cast<double>(loop.frames()), static_cast<double>(loop_frames));
    if (const auto done = resampler.pull(source, interleaved); !done) {
        return failure(done);
    }
    Planes planes = count == 1 ? Planes{} : planes_of(interleaved, count);
    if (count == 1) {
        planes.push_back(std::move(interleaved));
    }
    Clip clip = quantise(planes);
    clip.loop_frames = loop_frames;
    clip.has_intro = loop.start > 0;
    clip.speed = static_cast<double>(loop_frames * rate) / static_cast<double>(loop.frames() * sample_rate);
    return LoadedClip{std::move(clip), reader->file().had_bad_samples()};
}

Result<LoadedClip> load_one_shot(SoundFile file, ClipChannels channels) {
    const bool mono = channels == ClipChannels::mono;
    auto planes =
        check_fits_in_memory(file, mono ? 1 : file.selected().size()).and_then([&]() -> Result<Planes> {
            if (!mono) {
                return file.read_planes(0, file.frames());
            }
            Planes one(1);
            one.front().resize(file.frames());
            const auto source =
                mixed_down([&](std::span<float> out) { return file.read(out); }, file.selected().size());
            return source(one.front()).transform([&] { return std::move(one); });
        });
    if (!planes) {
        return failure(planes);
    }
    for (std::vector<float>& plane : *planes) {
        if (const auto done = finish_one_shot(plane, file.rate()); !done) {
            return failure(done);
        }
    }
    return LoadedClip{quantise(*planes), file.had_bad_samples()};
}

}  // namespace roomtone
