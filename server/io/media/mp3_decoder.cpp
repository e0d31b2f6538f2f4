#include "io/media/mp3_decoder.h"

#include <cstdio>
#include <utility>

#include <mpg123.h>

namespace roomtone {

Mp3Decoder::Mp3Decoder() : handle_(mpg123_new(nullptr, nullptr), mpg123_delete) {}

Result<Mp3Decoder> Mp3Decoder::open(const std::filesystem::path& path, int rate, std::size_t channels) {
    Mp3Decoder decoder;
    mpg123_handle* const handle = decoder.handle_.get();
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS, 0);
    // A frame may keep its bits in those before it, further back than a seek looks by default.
    mpg123_param(handle, MPG123_PREFRAMES, 64, 0);
    mpg123_format_none(handle);
    mpg123_format(handle, rate, channels == 1 ? MPG123_MONO : MPG123_STEREO, MPG123_ENC_FLOAT_32);

    const off_t claimed = mpg123_open(handle, path.c_str()) == MPG123_OK ? mpg123_length(handle) : -1;
    long encoder_delay = -1;
    mpg123_getstate(handle, MPG123_ENC_DELAY, &encoder_delay, nullptr);
    const off_t found = claimed >= 0 && mpg123_scan(handle) == MPG123_OK ? mpg123_length(handle) : -1;
    if (found < 0) {
        return failure("it is not audio, or is damaged ({})", mpg123_strerror(handle));
    }
    decoder.frames_ = found;
    // The delay is known only from a header, and without one the claim was a guess.
    constexpr off_t padding = 2 * 1'152;
    decoder.truncated_ = encoder_delay >= 0 && found + padding < claimed;
    return decoder;
}

bool Mp3Decoder::seek(std::size_t frame) {
    return std::cmp_equal(mpg123_seek(handle_.get(), static_cast<off_t>(frame), SEEK_SET), frame);
}

std::size_t Mp3Decoder::read(std::span<float> interleaved) {
    std::size_t done = 0;
    // A note of the format, which is fixed here, comes in place of the first samples.
    for (int result = MPG123_NEW_FORMAT; result == MPG123_NEW_FORMAT && done < interleaved.size();) {
        std::size_t bytes = 0;
        result =
            mpg123_read(handle_.get(), &interleaved[done], interleaved.subspan(done).size_bytes(), &bytes);
        done += bytes / sizeof(float);
    }
    return done;
}

}  // namespace roomtone
