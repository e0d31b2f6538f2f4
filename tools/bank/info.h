#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "io/media/seam_quality.h"

namespace roomtone::bank {

struct SoundInfo {
    std::size_t channels = 0;
    int rate = 0;
    Seconds length{};
    /// Every channel has a weight of 1. Absent at a rate or channel count that cannot be metered.
    std::optional<double> lufs;
    std::optional<Decibels> true_peak;
    std::optional<SeamQuality> seam;  ///< Absent if it is too short to loop.
    bool had_bad_samples = false;
};

/// Reads the file through, or its first `most`, telling `progress` the fraction done. A failure does not
/// repeat the path.
[[nodiscard]] Result<SoundInfo> measure(const std::filesystem::path& path,
                                        const std::function<void(double)>& progress,
                                        Seconds most = Seconds::max());

/// The sounds in a folder and those below it, in order, without hidden files and editors' side files.
/// Anything but a folder stands for itself. So does a folder that cannot be listed or, at the top,
/// has no sounds, so that `measure` reports it.
[[nodiscard]] std::vector<std::filesystem::path> sounds_at(const std::filesystem::path& path);

}  // namespace roomtone::bank
