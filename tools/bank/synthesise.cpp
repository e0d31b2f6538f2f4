#include <algorithm>

#include "bank/recipe.h"
#include "bank/textures/loudness.h"
#include "core/base/text.h"
#include "io/media/ordered_jobs.h"
#include "io/media/wav_writer.h"

namespace roomtone::bank {
namespace {

/// Returns the peak that results.
float amplify(Planes& planes, Decibels level) {
    const float gain = to_gain(level).value;
    float peak = 0;
    for (Signal& plane : planes) {
        for (float& sample : plane) {
            sample *= gain;
            peak = std::max(peak, std::abs(sample));
        }
    }
    return peak;
}

Planes make_stem(const Recipe::File& file, std::size_t stem, std::uint64_t seed) {
    // Each stem has its own sequence, so changing one leaves the others as they were.
    Random random(seed, fmt::format("{}:{}", folded(file.name), stem));
    return file.stems[stem].texture->make(std::llround(file.length.count() * sample_rate), random);
}

void pad_to_longest(std::vector<Planes>& stems) {
    std::size_t frames = loudness_block_frames;
    for (const Planes& planes : stems) {
        frames = std::max(frames, planes.front().size());
    }
    for (Planes& planes : stems) {
        std::ranges::for_each(planes, [&](Signal& plane) { plane.resize(frames); });
    }
}

Result<Planes> at_their_loudness(std::vector<Planes> stems, const Recipe::File& file) {
    pad_to_longest(stems);
    Planes planes;
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const Recipe::Stem& stem = file.stems[i];
        if (const float peak = amplify(stems[i], {stem.lufs - lufs_of(stems[i])}); peak > 1) {
            return failure("the texture {} would clip in {}; lower its lufs to {:.0f}", stem.texture->name,
                           in_quotes(file.name), std::floor(stem.lufs - to_decibels(Gain{peak}).value));
        }
        std::ranges::move(stems[i], std::back_inserter(planes));
    }
    return planes;
}

Result<> write_file(const Planes& planes, const std::filesystem::path& path) {
    const std::filesystem::path folder = path.parent_path();
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        return failure("cannot make the folder {}: {}", in_quotes(folder.string()), error.message());
    }
    const std::vector<float> samples = interleave(planes);
    return WavWriter::create(path, planes.size(), samples.size() / planes.size(), WavWriter::Encoding::pcm16)
        .and_then([&](WavWriter writer) {
            return writer.write(samples).and_then([&] { return writer.finish(); });
        });
}

}  // namespace

Result<> synthesise(const Recipe& recipe, const std::filesystem::path& folder,
                    const std::function<void(std::size_t)>& on_files_done) {
    std::vector<Planes> stems;
    std::size_t files_done = 0;
    Result<> result;
    // Loudness is measured on this thread, since each new meter writes to libebur128's globals.
    const auto take = [&](Planes stem) {
        const Recipe::File& file = recipe.files[files_done];
        stems.push_back(std::move(stem));
        if (result && stems.size() == file.stems.size()) {
            result = at_their_loudness(std::exchange(stems, {}), file).and_then([&](const Planes& planes) {
                return write_file(planes, folder / file.name);
            });
            on_files_done(++files_done);
        }
    };
    OrderedJobs<Planes> jobs;
    for (const Recipe::File& file : recipe.files) {
        for (std::size_t stem = 0; result && stem < file.stems.size(); ++stem) {
            jobs.add([&recipe, &file, stem] { return make_stem(file, stem, recipe.seed); }, take);
        }
    }
    jobs.finish();
    return result;
}

}  // namespace roomtone::bank
