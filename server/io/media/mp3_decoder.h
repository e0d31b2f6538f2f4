#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "core/base/result.h"

struct mpg123_handle_struct;

namespace roomtone {

/// Reads MP3 with libmpg123. libsndfile uses it too, but guesses the length of a file with no Xing
/// header and stops reading there, which can lose most of the sound.
class Mp3Decoder {
public:
    /// Goes through the whole file once, to count its frames.
    static Result<Mp3Decoder> open(const std::filesystem::path& path, int rate, std::size_t channels);

    [[nodiscard]] std::size_t frames() const noexcept { return frames_; }
    /// Its header promises more frames than it holds.
    [[nodiscard]] bool truncated() const noexcept { return truncated_; }

    [[nodiscard]] bool seek(std::size_t frame);
    /// Returns the number of samples read.
    [[nodiscard]] std::size_t read(std::span<float> interleaved);

private:
    Mp3Decoder();

    std::unique_ptr<mpg123_handle_struct, void (*)(mpg123_handle_struct*)> handle_;
    std::size_t frames_ = 0;
    bool truncated_ = false;
};

}  // namespace roomtone
