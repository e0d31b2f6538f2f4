#include "app/offline/render_job.h"

#include <algorithm>
#include <fstream>

#include "app/offline/plot.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/dsp/block_adapter.h"
#include "core/dsp/speaker_feed.h"
#include "io/media/wav_writer.h"

namespace roomtone {
namespace {

constexpr std::size_t frames_per_status = sample_rate / 10;

/// A file of text that the job may or may not ask for.
class SideFile {
public:
    Result<> open(const std::filesystem::path& path) {
        if (path.empty()) {
            return {};
        }
        return PendingFile::create(path).transform([&](PendingFile pending) {
            stream_.open(pending.path());
            file_.emplace(std::move(pending));
        });
    }

    /// `text` is called only if the file is wanted.
    Result<> add(const auto& text) {
        if (file_ && !(stream_ << text() << std::flush)) {
            return failure("cannot write {}: {}", in_quotes(file_->destination().string()),
                           std::generic_category().message(errno));
        }
        return {};
    }

    Result<> finish() { return file_ ? file_->commit() : Result<>{}; }

private:
    std::optional<PendingFile> file_;
    std::ofstream stream_;
};

}  // namespace

Result<> render_to_files(Player& player, const RenderJob& job) {
    const auto frames = static_cast<std::uint64_t>(std::llround(job.length.count() * sample_rate));
    const std::size_t speakers = player.layout().speakers;
    auto audio = WavWriter::create(job.audio, player.layout(), frames);
    if (!audio) {
        return failure(audio);
    }
    SideFile status;
    SideFile drawing;
    Plot plot(job.length);
    Result<> result = status.open(job.status).and_then([&] { return drawing.open(job.plot); });

    SpeakerFeed feed(player.layout(), job.feed);
    BlockAdapter adapter(speakers, [&](Block& block) {
        result = result.and_then([&] { return player.render(block); }).transform([&] {
            job.shape(block);
            feed.process(block);
        });
    });
    std::vector<float> buffer;
    bool is_silent = true;
    for (std::uint64_t done = 0; result && done < frames; done += frames_per_status) {
        if (job.interrupted()) {
            return failure("interrupted; nothing was written");
        }
        buffer.resize(std::min<std::uint64_t>(frames_per_status, frames - done) * speakers);
        adapter.fill(buffer);
        is_silent = is_silent && std::ranges::all_of(buffer, [](float sample) { return sample == 0; });
        result = result.and_then([&] { return audio->write(buffer); }).and_then([&] {
            return status.add([&] { return wire::status_json(player.status()) + '\n'; });
        });
        if (!job.plot.empty()) {
            plot.add(player.status().mix);
        }
    }
    return result.and_then([&] { return drawing.add([&] { return plot.svg(); }); })
        .and_then([&] { return audio->finish(); })
        .and_then([&] { return status.finish(); })
        .and_then([&] { return drawing.finish(); })
        .transform([&] {
            if (is_silent) {
                job.on_silence();
            }
        });
}

}  // namespace roomtone
