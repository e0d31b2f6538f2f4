#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "core/base/files.h"
#include "core/base/result.h"
#include "io/media/sndfile_handle.h"

namespace roomtone {

struct Layout;

/// Writes a 48 kHz WAV file, or RF64 where WAV cannot hold it. The same samples give the same bytes.
/// Nothing appears at the path until `finish` succeeds.
class WavWriter {
public:
    enum class Encoding : std::uint8_t { float32, pcm16 };

    /// `frames` is how many will be written. Four channels are labelled as quad.
    static Result<WavWriter> create(const std::filesystem::path& path, std::size_t channels,
                                    std::uint64_t frames, Encoding encoding = Encoding::float32);
    /// Each channel is labelled with its speaker.
    static Result<WavWriter> create(const std::filesystem::path& path, const Layout& layout,
                                    std::uint64_t frames);

    Result<> write(std::span<const float> interleaved);
    Result<> finish();

private:
    WavWriter(PendingFile pending, SndfileHandle file);
    void label(const Layout& layout);
    [[nodiscard]] std::unexpected<std::string> cannot_write(const char* reason) const;

    PendingFile pending_;
    SndfileHandle file_;
};

}  // namespace roomtone
