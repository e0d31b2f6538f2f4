#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "io/media/sndfile_handle.h"

struct SF_INFO;

/// libsndfile keeps the reason for a failure to open in a global, so every file is opened through these.
namespace roomtone {

/// Fills in `info`. A failure does not repeat the path.
[[nodiscard]] Result<SndfileHandle> open_to_read(const std::filesystem::path& path, SF_INFO& info);
[[nodiscard]] Result<SndfileHandle> open_to_write(const std::filesystem::path& path, SF_INFO& info);

}  // namespace roomtone
