#include <algorithm>
#include <numeric>

#include "bank/recipe.h"
#include "core/base/text.h"
#include "io/media/wav_writer.h"

namespace roomtone::bank {
namespace {

Result<Planes> make_stem(const Recipe::Stem& stem, std::size_t frames, Random random) {
    Planes planes = stem.texture->make(frames, random);
    double energy = 0;
    for (const auto& plane : planes) {
        energy = std::inner_product(plane.begin(), plane.end(), plane.begin(), energy);
    }
    const double rms = std::sqrt(energy / static_cast<double>(frames * planes.size()));
    const auto gain = static_cast<float>(to_gain(Decibels{stem.rms_db}).value / rms);
    float peak = 0;
    for (auto& plane : planes) {
        for (float& sample : plane) {
            sample *= gain;
            peak = std::max(peak, std::abs(sample));
        }
    }
    if (peak > 1) {
        return failure("the texture {} would clip; lower its rms_db to {:.0f}", stem.texture->name,
                       std::floor(stem.rms_db - to_decibels(Gain{peak}).value));
    }
    return planes;
}

Result<> write_file(const Recipe::File& file, const std::filesystem::path& folder) {
    const auto frames = static_cast<std::size_t>(std::llround(file.length.count() * sample_rate));
    Planes planes;
    for (const Recipe::Stem& stem : file.stems) {
        auto made = make_stem(stem, frames, Random(planes.size(), file.name));
        if (!made) {
            return failure(made);
        }
        std::ranges::move(*made, std::back_inserter(planes));
    }
    std::vector<float> interleaved(frames * planes.size());
    for (std::size_t i = 0; i < interleaved.size(); ++i) {
        interleaved[i] = planes[i % planes.size()][i / planes.size()];
    }
    return WavWriter::create(folder / file.name, planes.size(), frames, WavWriter::Encoding::pcm16)
        .and_then([&](WavWriter writer) {
            return writer.write(interleaved).and_then([&] { return writer.finish(); });
        });
}

}  // namespace

Result<> synthesise(const Recipe& recipe, const std::filesystem::path& folder) {
    if (std::error_code error; !std::filesystem::create_directories(folder, error) && error) {
        return failure("cannot make the folder {}: {}", in_quotes(folder.string()), error.message());
    }
    for (const Recipe::File& file : recipe.files) {
        if (auto written = write_file(file, folder); !written) {
            return written;
        }
    }
    return {};
}

}  // namespace roomtone::bank
