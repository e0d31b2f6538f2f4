#include "bank/info.h"

#include <algorithm>
#include <array>

#include "bank/textures/meter.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "io/media/seam.h"

namespace roomtone::bank {
namespace {

namespace fs = std::filesystem;

/// These cannot be played, but they are sounds, so they are reported and not passed over.
constexpr std::array<std::string_view, 3> unplayable_extensions{".m4a", ".aac", ".wma"};

/// The loudness filter has a shelf near 1.7 kHz, and is wrong or unstable at rates that come near it.
constexpr int lowest_metered_rate = 8'000;

void read_levels(ebur128_state& meter, const SoundFile& file, SoundInfo& info) {
    // A sound shorter than the meter's block of 0.4 s would have no loudness.
    const std::size_t block = 4 * ((static_cast<std::size_t>(file.rate()) + 5) / 10);
    if (file.frames() < block) {
        const std::vector<float> silence((block - file.frames()) * info.channels);
        ebur128_add_frames_float(&meter, silence.data(), block - file.frames());
    }
    if (file.rate() >= lowest_metered_rate) {
        ebur128_loudness_global(&meter, &info.lufs.emplace());
    }
    double highest = 0;
    for (unsigned channel = 0; channel < info.channels; ++channel) {
        double peak = 0;
        ebur128_true_peak(&meter, channel, &peak);
        highest = std::max(highest, peak);
    }
    info.true_peak = to_decibels(Gain{static_cast<float>(highest)});
}

Result<> measure_levels(SoundFile& file, SoundInfo& info, const std::function<void(double)>& progress,
                        Seconds most) {
    constexpr std::size_t frames_per_chunk = 8'192;
    const Meter meter = make_meter(file.file_channels(), file.rate(),
                                   unsigned{EBUR128_MODE_I} | unsigned{EBUR128_MODE_TRUE_PEAK});
    std::vector<float> chunk;
    for (std::size_t done = 0; done < file.frames() && static_cast<double>(done) / file.rate() < most.count();
         done += frames_per_chunk) {
        progress(static_cast<double>(done) / static_cast<double>(file.frames()));
        const std::size_t frames = std::min(frames_per_chunk, file.frames() - done);
        chunk.resize(frames * info.channels);
        if (auto read = file.read(chunk); !read) {
            return read;
        }
        if (meter) {
            ebur128_add_frames_float(meter.get(), chunk.data(), frames);
        }
    }
    if (meter) {
        read_levels(*meter, file, info);
    }
    return {};
}

bool can_be_listed(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator listing(folder, error);
    return !error;
}

void add_sounds_in(const fs::path& folder, std::vector<fs::path>& sounds) {
    if (!can_be_listed(folder)) {
        sounds.push_back(folder);
    }
    for (const std::string& name : names_in(folder)) {
        if (name.starts_with('.')) {
            continue;
        }
        const fs::path path = folder / name;
        // A link to a folder is not followed, since it may lead in a circle.
        if (std::error_code error; fs::is_directory(fs::symlink_status(path, error))) {
            add_sounds_in(path, sounds);
        } else if (is_sound_file(path) ||
                   std::ranges::contains(unplayable_extensions, folded(path.extension().string()))) {
            sounds.push_back(path);
        }
    }
}

}  // namespace

Result<SoundInfo> measure(const fs::path& path, const std::function<void(double)>& progress, Seconds most) {
    if (std::error_code error; fs::is_directory(path, error)) {
        return failure("it is a folder {}",
                       can_be_listed(path) ? "with no sounds in it" : "that cannot be listed");
    }
    auto file = SoundFile::open(path);
    if (!file) {
        return failure(file);
    }
    SoundInfo info;
    info.channels = file->file_channels();
    info.rate = file->rate();
    info.length = Seconds{static_cast<double>(file->frames()) / file->rate()};
    auto measured = measure_levels(*file, info, progress, most);
    if (measured && file->loop().frames() >= shortest_loop) {
        measured = measure_seam(*file).transform([&](SeamQuality seam) { info.seam = seam; });
    }
    info.had_bad_samples = file->had_bad_samples();
    return measured.transform([&] { return info; });
}

std::vector<fs::path> sounds_at(const fs::path& path) {
    std::vector<fs::path> sounds;
    if (std::error_code error; fs::is_directory(path, error)) {
        add_sounds_in(path, sounds);
    }
    return sounds.empty() ? std::vector{path} : sounds;
}

}  // namespace roomtone::bank
