#include "io/media/sound_file.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>
#include <regex>
#include <utility>

#include <sndfile.h>

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/dsp/playhead.h"
#include "io/media/sndfile_open.h"

namespace roomtone {
namespace {

constexpr int lowest_rate = 1'000;
constexpr int highest_rate = 768'000;
constexpr std::size_t mp3_frame = 1'152;
/// Few enough to stay in the cache on their way out. libsndfile opens no file of over 1,024 channels.
constexpr std::size_t samples_per_read = 8'192;

/// Bad ones become silence. True if there was none. It has no branch, so that the compiler can use vectors.
bool copy_good_samples(const float* samples, std::span<float> out) {
    unsigned bad = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        // Without its sign, a float's bits rise with its size, and those of NaN are the highest.
        const auto bits = std::bit_cast<std::int32_t>(samples[i]);
        const bool is_bad = (bits & INT32_MAX) > std::bit_cast<std::int32_t>(limits::sample_magnitude);
        out[i] = std::bit_cast<float>(is_bad ? 0 : bits);
        bad |= static_cast<unsigned>(is_bad);
    }
    return bad == 0;
}
constexpr const char* truncated = "it is truncated: its header promises more audio than it holds";

int container_of(int format) {
    return format & SF_FORMAT_TYPEMASK;
}

/// libsndfile opens a cut-off WAV, AIFF, RF64, W64, AU or Ogg as a shorter file, and only says so in its log.
Result<> check_log(SNDFILE* file) {
    constexpr std::size_t room = 2'048;  // All that it keeps.
    std::string log(room, '\0');
    log.resize(sf_command(file, SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size())));
    if (log.contains("Last page lacks an end-of-stream bit")) {
        return failure("it is truncated: its last page is missing");
    }
    if (log.contains("Junk after the last page")) {
        return failure("it holds more than one stream, and only the first can be read");
    }
    static const std::regex mismatch(
        R"((?:data|SSND|riff|Riff size|Data Size|(RIFF|FORM)) +: (\d{1,18}) \(should be (\d{1,18})\))");
    // Whole files often misstate their outer size, so that counts only if notes have crowded the rest out.
    const bool is_full = log.size() + 2 >= room;
    const auto is_short = [&](const std::smatch& match) {
        const std::uint64_t claimed = std::stoull(match[2]);
        // Programs that write to a pipe cannot know the length, and claim nearly 2 or 4 GiB.
        const bool placeholder = (claimed | 0x80FF'FFFFU) == 0xFFFF'FFFFU;
        return !placeholder && claimed > std::stoull(match[3]) + 8 && (is_full || !match[1].matched);
    };
    return std::any_of(std::sregex_iterator(log.begin(), log.end(), mismatch), {}, is_short)
               ? failure(truncated)
               : Result<>{};
}

std::vector<std::size_t> channels_in_wav_order(int format, std::size_t count) {
    // Vorbis and Opus put the centre second and the LFE last.
    static const std::array<std::vector<std::size_t>, 5> in_ogg{
        {{0, 2, 1}, {0, 2, 1, 3, 4}, {0, 2, 1, 5, 3, 4}, {0, 2, 1, 6, 5, 3, 4}, {0, 2, 1, 7, 5, 6, 3, 4}}};
    for (const std::vector<std::size_t>& order : in_ogg) {
        if (container_of(format) == SF_FORMAT_OGG && order.size() == count) {
            return order;
        }
    }
    std::vector<std::size_t> channels(count);
    std::ranges::iota(channels, 0);
    return channels;
}

/// ADPCM fills its last block with silence, and libsndfile counts that. The `fact` chunk does not.
std::size_t without_padding(SNDFILE* file, std::size_t frames) {
    constexpr std::size_t longest_block = 8'192;
    std::array<std::uint8_t, 4> bytes{};
    SF_CHUNK_INFO chunk{.id = "fact", .id_size = 4, .datalen = bytes.size(), .data = bytes.data()};
    const SF_CHUNK_ITERATOR* const fact = sf_get_chunk_iterator(file, &chunk);
    if (!fact || sf_get_chunk_data(fact, &chunk) != SF_ERR_NO_ERROR) {
        return frames;
    }
    const std::size_t stated = bytes[0] + 256 * (bytes[1] + 256 * (bytes[2] + std::size_t{256} * bytes[3]));
    return stated > 0 && stated < frames && frames - stated < longest_block ? stated : frames;
}

SoundFile::Loop loop_of(SNDFILE* file, std::size_t frames) {
    SF_INSTRUMENT instrument{};
    if (file && sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE &&
        instrument.loop_count > 0) {
        // Some editors write the end one past where the format wants it.
        const std::size_t end = std::min<std::size_t>(instrument.loops[0].end, frames);
        if (instrument.loops[0].mode != SF_LOOP_NONE && instrument.loops[0].start + std::size_t{1} < end) {
            return {instrument.loops[0].start, end};
        }
    }
    return {0, frames};
}

}  // namespace

Result<SoundFile> SoundFile::open(const std::filesystem::path& path) {
    if (const auto size = regular_file_size(path); !size) {
        return failure(size);
    }
    SoundFile file;
    file.path_ = path;
    file.stamp_ = FileStamp::of(path);
    if (const auto opened = file.open_handle().and_then([&] { return file.confirm_length(); }); !opened) {
        return failure(opened);
    }
    if (file.frames_ == 0) {
        return failure("it holds no audio");
    }
    if (file.rate_ < lowest_rate || file.rate_ > highest_rate) {
        return failure("its sample rate of {} Hz is not between {} and {}", file.rate_, lowest_rate,
                       highest_rate);
    }
    file.loop_ = loop_of(file.handle_.get(), file.frames_);
    file.selected_ = channels_in_wav_order(file.format_, file.file_channels_);
    return file;
}

Result<> SoundFile::open_handle() {
    SF_INFO info{};
    auto opened = open_to_read(path_, info);
    if (!opened) {
        return failure(opened);
    }
    handle_ = std::move(*opened);
    format_ = info.format;
    rate_ = info.samplerate;
    file_channels_ = info.channels;
    frames_ = info.frames;
    decoded_.resize(samples_per_read);
    return info.seekable != 0 || container_of(format_) == SF_FORMAT_MPEG
               ? Result<>{}
               : failure("its codec can only be read from start to end, so it cannot loop");
}

Result<> SoundFile::confirm_length() {
    if (container_of(format_) == SF_FORMAT_MPEG) {
        handle_.reset();
        return Mp3Decoder::open(path_, rate_, file_channels_).and_then([&](Mp3Decoder decoder) -> Result<> {
            frames_ = mp3_.emplace(std::move(decoder)).frames();
            return mp3_->truncated() ? failure(truncated) : Result<>{};
        });
    }
    if (frames_ == SF_COUNT_MAX) {
        return container_of(format_) == SF_FORMAT_OGG
                   ? failure("it is truncated, or has a tag or other bytes after its last page")
                   : failure("it does not state its length, as happens when it is written to a pipe");
    }
    if (auto whole = check_log(handle_.get()); !whole) {
        return whole;
    }
    if (container_of(format_) == SF_FORMAT_FLAC) {
        // It claims its full length however much is left, so read the end.
        const std::size_t last = std::min(frames_, samples_per_read / file_channels_);
        return seek(frames_ - last) && decode(last) == last ? seek(0) : failure(truncated);
    }
    if (const int codec = format_ & SF_FORMAT_SUBMASK;
        codec == SF_FORMAT_MS_ADPCM || codec == SF_FORMAT_IMA_ADPCM) {
        frames_ = without_padding(handle_.get(), frames_);
    }
    return {};
}

std::size_t SoundFile::decode(std::size_t frames) {
    if (mp3_) {
        return mp3_->read(std::span(decoded_).first(frames * file_channels_)) / file_channels_;
    }
    if ((format_ & SF_FORMAT_SUBMASK) != SF_FORMAT_PCM_16) {
        return sf_readf_float(handle_.get(), decoded_.data(), static_cast<sf_count_t>(frames));
    }
    // libsndfile's own conversion takes one sample at a time.
    std::array<std::int16_t, samples_per_read> stored;
    const std::size_t got = sf_readf_short(handle_.get(), stored.data(), static_cast<sf_count_t>(frames));
    widen(std::span(stored).first(got * file_channels_), 0x1p-15F, decoded_.data());
    return got;
}

void SoundFile::loop_from_cue() {
    const auto cues = std::make_unique<SF_CUES>();
    if (loop_.frames() == frames_ && handle_ &&
        sf_command(handle_.get(), SFC_GET_CUE, cues.get(), sizeof *cues) == SF_TRUE && cues->cue_count > 0) {
        // A cue at the very end is only a marker.
        const std::size_t start = cues->cue_points[0].sample_offset;
        loop_.start = start + rate_ / 100 < frames_ ? start : 0;
    }
}

std::size_t SoundFile::unreliable_frames() const noexcept {
    if (container_of(format_) == SF_FORMAT_MPEG) {
        return 2 * mp3_frame;
    }
    return container_of(format_) == SF_FORMAT_OGG ? 2'048 : 0;
}

Result<> SoundFile::seek(std::size_t frame) {
    std::size_t landing = frame;
    if ((format_ & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS) {
        // libsndfile 1.2.0 seeks in it exactly only from the start, and lands late within the last page.
        constexpr std::size_t last_page_frames = 65'536;
        sf_seek(handle_.get(), 0, SEEK_SET);
        landing = std::min(frame, frames_ - std::min(frames_, last_page_frames));
    }
    bool found =
        mp3_ ? mp3_->seek(frame)
             : std::cmp_equal(sf_seek(handle_.get(), static_cast<sf_count_t>(landing), SEEK_SET), landing);
    while (found && landing < frame) {
        const std::size_t skipped = std::min(frame - landing, samples_per_read / file_channels_);
        found = decode(skipped) == skipped;
        landing += skipped;
    }
    return found ? Result<>{} : failure("it is truncated or damaged: frame {} cannot be found", frame);
}

Result<> SoundFile::read(std::span<float> out) {
    const bool takes_all = std::ranges::equal(selected_, std::views::iota(std::size_t{0}, file_channels_));
    while (!out.empty()) {
        const std::size_t frames = std::min(out.size() / selected_.size(), samples_per_read / file_channels_);
        if (decode(frames) != frames) {
            return failure("it is truncated or damaged: its audio stops early");
        }
        const std::span run = out.first(frames * selected_.size());
        for (std::size_t frame = 0; !takes_all && frame < frames; ++frame) {
            for (std::size_t i = 0; i < selected_.size(); ++i) {
                run[frame * selected_.size() + i] = decoded_[frame * file_channels_ + selected_[i]];
            }
        }
        had_bad_samples_ =
            !copy_good_samples(takes_all ? decoded_.data() : run.data(), run) || had_bad_samples_;
        out = out.subspan(run.size());
    }
    return {};
}

Result<std::vector<std::vector<float>>> SoundFile::read_planes(std::size_t start, std::size_t frames) {
    std::vector<float> interleaved(frames * selected_.size());
    if (const auto done = seek(start).and_then([&] { return read(interleaved); }); !done) {
        return failure(done);
    }
    return planes_of(interleaved, selected_.size());
}

std::vector<std::vector<float>> planes_of(std::span<const float> interleaved, std::size_t channels) {
    const std::size_t frames = interleaved.size() / channels;
    std::vector planes(channels, std::vector<float>(frames));
    for (std::size_t frame = 0; frame < frames; ++frame) {
        for (std::size_t channel = 0; channel < channels; ++channel) {
            planes[channel][frame] = interleaved[frame * channels + channel];
        }
    }
    return planes;
}

}  // namespace roomtone
