#include "io/media/wav_writer.h"

#include <array>

#include <sndfile.h>

#include "core/base/text.h"
#include "core/dsp/layout.h"
#include "io/media/sndfile_open.h"

namespace roomtone {

Result<WavWriter> WavWriter::create(const std::filesystem::path& path, std::size_t channels,
                                    std::uint64_t frames, Encoding encoding) {
    constexpr auto other_formats =
        std::to_array<std::string_view>({".aif", ".aiff", ".flac", ".mp3", ".ogg", ".opus"});
    if (std::ranges::contains(other_formats, folded(path.extension().string()))) {
        return failure("cannot write {}: Roomtone writes only WAV, so end the name in .wav",
                       in_quotes(path.string()));
    }
    auto pending = PendingFile::create(path);
    if (!pending) {
        return failure(pending);
    }
    const bool as_float = encoding == Encoding::float32;
    constexpr std::uint64_t largest_wav_data = 0xFFFF'0000;
    const bool fits_wav = frames * channels * (as_float ? 4 : 2) <= largest_wav_data;

    SF_INFO info{};
    info.samplerate = sample_rate;
    info.channels = static_cast<int>(channels);
    info.format =
        (fits_wav ? SF_FORMAT_WAVEX : SF_FORMAT_RF64) | (as_float ? SF_FORMAT_FLOAT : SF_FORMAT_PCM_16);
    auto handle = open_to_write(pending->path(), info);
    WavWriter writer(std::move(*pending), handle ? std::move(*handle) : nullptr);
    SNDFILE* const file = writer.file_.get();
    if (!file) {
        return writer.cannot_write(handle.error().c_str());
    }
    // The PEAK chunk holds the time of day. RF64 starts without one, and this call would add it.
    if (fits_wav) {
        sf_command(file, SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
    }
    sf_command(file, SFC_SET_CLIPPING, nullptr, SF_TRUE);
    if (channels == quad_layout.speakers) {
        writer.label(quad_layout);
    }
    return writer;
}

Result<WavWriter> WavWriter::create(const std::filesystem::path& path, const Layout& layout,
                                    std::uint64_t frames) {
    return create(path, layout.speakers, frames).transform([&](WavWriter writer) {
        writer.label(layout);
        return writer;
    });
}

void WavWriter::label(const Layout& layout) {
    // Left to itself, libsndfile would give eight channels the mask of a cinema's five screen speakers.
    constexpr std::array<int, max_speakers> by_role{SF_CHANNEL_MAP_LEFT,      SF_CHANNEL_MAP_RIGHT,
                                                    SF_CHANNEL_MAP_CENTER,    SF_CHANNEL_MAP_LFE,
                                                    SF_CHANNEL_MAP_REAR_LEFT, SF_CHANNEL_MAP_REAR_RIGHT,
                                                    SF_CHANNEL_MAP_SIDE_LEFT, SF_CHANNEL_MAP_SIDE_RIGHT};
    std::array<int, max_speakers> map{};
    std::ranges::transform(layout.channels(), map.begin(), [&](const Speaker& speaker) {
        return by_role[static_cast<std::size_t>(speaker.role)];
    });
    sf_command(file_.get(), SFC_SET_CHANNEL_MAP_INFO, map.data(),
               static_cast<int>(layout.speakers * sizeof(int)));
}

WavWriter::WavWriter(PendingFile pending, SndfileHandle file)
    : pending_(std::move(pending)), file_(std::move(file)) {}

Result<> WavWriter::write(std::span<const float> interleaved) {
    if (sf_write_float(file_.get(), interleaved.data(), std::ssize(interleaved)) != std::ssize(interleaved)) {
        return cannot_write(sf_strerror(file_.get()));
    }
    return {};
}

Result<> WavWriter::finish() {
    if (const int error = sf_close(file_.release()); error != SF_ERR_NO_ERROR) {
        return cannot_write(sf_error_number(error));
    }
    return pending_.commit();
}

std::unexpected<std::string> WavWriter::cannot_write(const char* reason) const {
    return failure("cannot write {}: {}", in_quotes(pending_.destination().string()), reason);
}

}  // namespace roomtone
