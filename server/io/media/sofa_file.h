#pragma once

#include <filesystem>

#include "core/base/limits.h"
#include "core/base/result.h"
#include "io/media/head_maker.h"

namespace roomtone {

inline constexpr std::size_t most_sofa_bytes = 512 * limits::mebibyte;

/// The measurements nearest to a head's speakers, out of a SOFA (AES69) file. An empty path is the one
/// that comes with libmysofa. The reason for a failure does not repeat the path.
[[nodiscard]] Result<MeasuredHead> read_sofa(const std::filesystem::path& path);

/// The same, made ready to play. A failure names the file.
[[nodiscard]] Result<std::shared_ptr<const Head>> load_head(const std::filesystem::path& path);

}  // namespace roomtone
