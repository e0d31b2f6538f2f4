#include "bank/pack.h"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "bank/names.h"
#include "core/base/text.h"
#include "io/media/wav_writer.h"

namespace roomtone::bank {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t frames_per_chunk = 4'096;
constexpr std::size_t most_channels = 1'024;  ///< libsndfile's limit.

struct Shape {
    std::size_t channels = 0;
    std::size_t frames = 0;
};

/// The part of the progress bar that one pass over the audio fills.
struct Pass {
    double from = 0;
    double to = 1;
};

auto naming(const fs::path& stem) {
    return [&stem](const std::string& reason) {
        return fmt::format("cannot pack {}: {}", in_quotes(stem.string()), reason);
    };
}

Result<> skip_intro(LoopReader& reader) {
    std::vector<float> skipped;
    for (std::size_t left = reader.file().loop().start; left > 0;) {
        const std::size_t frames = std::min(left, frames_per_chunk);
        skipped.resize(frames * reader.file().file_channels());
        if (auto done = reader.read(skipped); !done) {
            return done;
        }
        left -= frames;
    }
    return {};
}

Shape shape_of(std::span<const Stem> stems, std::optional<Seconds> wanted) {
    const Seconds longest = std::ranges::max_element(stems, {}, &Stem::length)->length();
    const Seconds length = wanted.value_or(longest * std::ceil(shortest_pack / longest));
    return {std::transform_reduce(stems.begin(), stems.end(), std::size_t{0}, std::plus{},
                                  std::mem_fn(&Stem::channels)),
            static_cast<std::size_t>(std::llround(length.count() * sample_rate))};
}

Result<> check_output(const fs::path& output, std::span<const Stem> stems, Shape shape) {
    const auto refuse = [&](std::string_view reason) {
        return failure("cannot write {}: {}", in_quotes(output.string()), reason);
    };
    std::error_code error;
    if (std::ranges::any_of(stems,
                            [&](const Stem& stem) { return fs::equivalent(stem.path(), output, error); })) {
        return refuse("it is one of the stems; choose another name");
    }
    if (fs::is_character_file(output, error)) {
        return refuse("it is not a regular file");
    }
    if (shape.channels > most_channels) {
        return refuse(
            fmt::format("the stems have {} channels, and the limit is {}", shape.channels, most_channels));
    }
    const std::uintmax_t with_draft = 2 * sizeof(float) * shape.channels * shape.frames;
    if (fs::space(fs::absolute(output, error).parent_path(), error).available < with_draft) {
        return refuse(fmt::format("packing needs {} MB free on its disk", with_draft / 1'000'000 + 1));
    }
    return {};
}

Resampler::Source side_by_side(std::span<Stem> stems, std::size_t channels) {
    return [stems, channels, own = std::vector<float>()](std::span<float> out) mutable -> Result<> {
        const std::size_t frames = out.size() / channels;
        std::size_t first = 0;
        for (Stem& stem : stems) {
            const std::size_t width = stem.channels();
            own.resize(frames * width);
            if (auto done = stem.read(own); !done) {
                return done;
            }
            for (std::size_t frame = 0; frame < frames; ++frame) {
                std::copy_n(&own[frame * width], width, &out[frame * channels + first]);
            }
            first += width;
        }
        return {};
    };
}

Result<> write_wav(const fs::path& path, Shape shape, const Resampler::Source& source, const PackJob& job,
                   Pass pass) {
    auto writer = WavWriter::create(path, shape.channels, shape.frames);
    if (!writer) {
        return failure(writer);
    }
    std::vector<float> chunk;
    Result<> result;
    for (std::size_t done = 0; result && done < shape.frames; done += frames_per_chunk) {
        chunk.resize(std::min(frames_per_chunk, shape.frames - done) * shape.channels);
        const double fraction = static_cast<double>(done) / static_cast<double>(shape.frames);
        result = job.progress(std::lerp(pass.from, pass.to, fraction))
                     .and_then([&] { return source(chunk); })
                     .and_then([&] { return writer->write(chunk); });
    }
    return result.and_then([&] { return writer->finish(); });
}

/// A bare TOML key that is not yet in `taken`, and is added to it.
}  // namespace

Result<Stem> Stem::open(const fs::path& path) {
    return SoundFile::open(path)
        .and_then(LoopReader::open)
        .and_then([&](LoopReader reader) {
            return skip_intro(reader).transform([&] { return Stem(path, std::move(reader)); });
        })
        .transform_error(naming(path));
}

Stem::Stem(fs::path path, LoopReader reader)
    : path_(std::move(path)),
      reader_(std::move(reader)),
      resampler_(channels(), reader_.file().rate(), sample_rate) {}

Result<> Stem::read(std::span<float> interleaved) {
    return resampler_.pull([this](std::span<float> out) { return reader_.read(out); }, interleaved)
        .transform_error(naming(path_));
}

Seconds Stem::length() const noexcept {
    return Seconds{static_cast<double>(reader_.file().loop().frames()) / reader_.file().rate()};
}

Result<> pack(std::span<Stem> stems, const PackJob& job) {
    const Shape shape = shape_of(stems, job.length);
    // Mending a seam changes both its ends, and the far one is not known until the last frame. So the
    // stems go into a draft, never committed, whose first lap as a loop is the pack.
    const auto draft =
        check_output(job.output, stems, shape).and_then([&] { return PendingFile::create(job.output); });
    if (!draft) {
        return failure(draft);
    }
    constexpr double drafted = 0.7;
    return write_wav(draft->path(), shape, side_by_side(stems, shape.channels), job, {.to = drafted})
        .and_then([&] { return Stem::open(draft->path()); })
        .and_then([&](Stem mended) {
            const auto source = [&](std::span<float> out) { return mended.read(out); };
            return write_wav(job.output, shape, source, job, {.from = drafted});
        });
}

Result<std::string> scene_lines(std::span<const Stem> stems, const fs::path& packed) {
    // TOML has every escape of `in_quotes` but \x, and a scene takes a backslash for a slash.
    const std::string file = in_quotes(packed.filename().string());
    if (file.contains(R"(\x)") || file.contains(R"(\\)")) {
        return failure("a scene could not name {}; choose a plainer name", file);
    }
    std::string lines;
    std::set<std::string> taken;
    std::size_t next_channel = 1;
    for (const Stem& stem : stems) {
        std::vector<std::size_t> channels(stem.channels());
        std::ranges::iota(channels, next_channel);
        next_channel += channels.size();
        lines += fmt::format("{}[bed.{}]\nfile = {}\nchannels = [{}]\n", lines.empty() ? "" : "\n",
                             claim_name(stem.path().stem().string(), "stem", taken), file,
                             fmt::join(channels, ", "));
    }
    return lines;
}

}  // namespace roomtone::bank
