#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/base/units.h"
#include "io/media/loop_reader.h"
#include "io/media/resampler.h"

namespace roomtone::bank {

/// Anything shorter leaves no room to fade across its seam.
inline constexpr Seconds shortest_pack{0.1};

/// A file's loop as an endless signal at 48 kHz. Failures name the file.
class Stem {
public:
    /// Any intro is left out, since the pack would play it on every lap.
    static Result<Stem> open(const std::filesystem::path& path);

    Result<> read(std::span<float> interleaved);

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    [[nodiscard]] std::size_t channels() const noexcept { return reader_.file().file_channels(); }
    /// Of one lap.
    [[nodiscard]] Seconds length() const noexcept;
    [[nodiscard]] bool had_bad_samples() const noexcept { return reader_.file().had_bad_samples(); }

private:
    Stem(std::filesystem::path path, LoopReader reader);

    std::filesystem::path path_;
    LoopReader reader_;
    Resampler resampler_;
};

struct PackJob {
    std::filesystem::path output;
    std::optional<Seconds> length;  ///< Default: the longest stem's.
    /// Is told the fraction done. A failure from it stops the job.
    std::function<Result<>(double)> progress;
};

/// Writes the channels of one or more stems side by side, as one seamless loop.
Result<> pack(std::span<Stem> stems, const PackJob& job);

/// A bed for each stem, in TOML, for a scene whose sounds are in the folder of `packed`.
[[nodiscard]] Result<std::string> scene_lines(std::span<const Stem> stems,
                                              const std::filesystem::path& packed);

}  // namespace roomtone::bank
