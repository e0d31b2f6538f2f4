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

/// The planes of each stem, all as long as the longest.
std::vector<Planes> make_stems(const Recipe::File& file, std::uint64_t seed) {
    const auto most_frames = static_cast<std::size_t>(std::llround(file.length.count() * sample_rate));
    std::vector<Planes> stems;
    std::size_t frames = loudness_block_frames;
    for (const Recipe::Stem& stem : file.stems) {
        // Each stem has its own sequence, so changing one leaves the others as they were.
        Random random(seed, fmt::format("{}:{}", folded(file.name), stems.size()));
        stems.push_back(stem.texture->make(most_frames, random));
        frames = std::max(frames, stems.back().front().size());
    }
    for (Planes& planes : stems) {
        std::ranges::for_each(planes, [&](Signal& plane) { plane.resize(frames); });
    }
    return stems;
}

Result<Planes> at_their_loudness(std::vector<Planes> stems, const Recipe::File& file) {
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

Result<> synthesise(const Recipe& recipe, const std::filesystem::path& folder) {
    OrderedJobs<std::vector<Planes>> jobs;
    Result<> result;
    for (auto file = recipe.files.begin(); result && file != recipe.files.end(); ++file) {
        // Loudness is measured on this thread, since each new meter writes to libebur128's globals.
        jobs.add([&recipe, file] { return make_stems(*file, recipe.seed); },
                 [&, file](std::vector<Planes> stems) {
                     result = result.and_then([&] { return at_their_loudness(std::move(stems), *file); })
                                  .and_then([&](const Planes& planes) {
                                      return write_file(planes, folder / file->name);
                                  });
                 });
    }
    jobs.finish();
    return result;
}

}  // namespace roomtone::bank
