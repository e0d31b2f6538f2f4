#include <algorithm>

#include "bank/recipe.h"
#include "bank/textures/loudness.h"
#include "core/base/text.h"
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

Result<Planes> make_stem(const Recipe::Stem& stem, const Recipe::File& file, Random random) {
    const auto frames = static_cast<std::size_t>(std::llround(file.length.count() * sample_rate));
    Planes planes = stem.texture->make(frames, random);
    for (Signal& plane : planes) {
        plane.resize(std::max(plane.size(), loudness_block_frames));
    }
    const float peak = amplify(planes, {stem.lufs - lufs_of(planes)});
    if (peak > 1) {
        return failure("the texture {} would clip in {}; lower its lufs to {:.0f}", stem.texture->name,
                       in_quotes(file.name), std::floor(stem.lufs - to_decibels(Gain{peak}).value));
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
    for (const Recipe::File& file : recipe.files) {
        Planes planes;
        for (const Recipe::Stem& stem : file.stems) {
            // Each stem has its own sequence, so changing one leaves the others as they were.
            const Random random(recipe.seed, fmt::format("{}:{}", file.name, planes.size()));
            auto made = make_stem(stem, file, random);
            if (!made) {
                return failure(made);
            }
            std::ranges::move(*made, std::back_inserter(planes));
        }
        if (auto written = write_file(planes, folder / file.name); !written) {
            return written;
        }
    }
    return {};
}

}  // namespace roomtone::bank
