#include "app/load/scene_loader.h"

#include <algorithm>
#include <ranges>

#include "app/load/routine_loader.h"
#include "app/load/stream_loader.h"
#include "core/base/text.h"
#include "io/config/scene_reader.h"
#include "io/media/clip_loader.h"

namespace roomtone {
namespace {

/// Loads the sounds that are held in memory, each once.
class ResidentClips {
public:
    ResidentClips(const SoundOpener& opener, const SoundStock& earlier, SoundStock& stock)
        : opener_(opener), earlier_(earlier), stock_(stock) {}

    /// Call it for all before any is got. It goes by the file's header, so that a scene with too much is
    /// refused before gigabytes are decoded.
    void count(const FileUse& use, bool looped, Diagnostics& diagnostics) {
        const auto [key, is_new] = counted_.insert({opener_.path_of(use), use.channels, looped});
        if (!is_new || is_full()) {
            return;
        }
        if (const auto shared = earlier_.clips.find(*key); shared != earlier_.clips.end() && shared->second) {
            bytes_ += static_cast<double>(shared->second->bytes());
        } else if (const auto file = SoundFile::open(std::get<0>(*key))) {
            // One that is too long by itself gets an error of its own.
            const double seconds = static_cast<double>(file->frames()) / file->rate();
            bytes_ += seconds > limits::clip_seconds ? 0 : seconds * sample_rate * sizeof(std::int16_t);
        }
        if (is_full()) {
            diagnostics.error(use.file_place,
                              fmt::format("with {}, the sounds held in memory are over the limit of {} MiB",
                                          in_quotes(use.file), limits::emitter_bytes / limits::mebibyte),
                              "shorten them, or play the long ones as beds, which are streamed");
        }
    }

    std::shared_ptr<const Clip> get(const FileUse& use, bool looped) {
        const auto [entry, is_new] = stock_.clips.try_emplace({opener_.path_of(use), use.channels, looped});
        auto& [key, clip] = *entry;
        if (is_new && !is_full()) {
            const auto shared = earlier_.clips.find(key);
            clip = shared == earlier_.clips.end() ? load(use, looped) : shared->second;
        }
        return clip;
    }

private:
    [[nodiscard]] bool is_full() const noexcept { return bytes_ > limits::emitter_bytes; }

    std::shared_ptr<const Clip> load(const FileUse& use, bool looped) {
        auto file = opener_.open(use);
        const auto channels = file ? opener_.channels_of(use, *file) : std::nullopt;
        if (!channels) {
            return nullptr;
        }
        file->select(*channels);
        auto loaded = (looped ? load_loop : load_one_shot)(std::move(*file), ClipChannels::mono);
        if (!loaded) {
            opener_.cannot_play(use, loaded.error());
            return nullptr;
        }
        if (loaded->had_bad_samples) {
            opener_.warn_of_bad_samples(use);
        }
        return std::make_shared<const Clip>(std::move(loaded->clip));
    }

    const SoundOpener& opener_;
    const SoundStock& earlier_;
    SoundStock& stock_;
    std::set<SoundStock::ClipKey> counted_;
    double bytes_ = 0;
};

PreparedScene::Peaks peaks_of(const PreparedScene& prepared, const PreparedScene::Peaks& earlier) {
    const Scene& scene = prepared.scene;
    // The callers' budgets can come to more than the pool could ever hold.
    double calls = 0;
    for (const Caller& caller : scene.callers) {
        calls = std::min(calls + caller.max_voices, 2 * scene.world.max_voices + 1'024);
    }
    return {.voices = std::max(earlier.voices, static_cast<std::size_t>(scene.world.max_voices)),
            .calls = std::max(earlier.calls, static_cast<std::size_t>(calls)),
            .streams = std::max(earlier.streams, prepared.streams.size())};
}

/// A file that both versions have open counts as it was when the earlier one opened it.
void stamp_files(const SoundOpener& opener, const SoundStock& earlier, SoundStock& stock) {
    stock.stamps = opener.opened();
    const auto keep = [&](const std::filesystem::path& file) {
        if (const auto stamp = earlier.stamps.find(file); stamp != earlier.stamps.end()) {
            stock.stamps[file] = stamp->second;
        }
    };
    std::ranges::for_each(stock.streams, keep, &SoundStock::Stream::file);
    std::ranges::for_each(stock.clips | std::views::keys | std::views::keys, keep);
}

}  // namespace

std::vector<std::filesystem::path> LoadedScene::files() const {
    std::vector<std::filesystem::path> files{file};
    std::ranges::copy(std::views::keys(stock.stamps), std::back_inserter(files));
    for (const auto& [path, text] : texts.others) {
        files.push_back(folder_of(file) / path);
    }
    return files;
}

std::vector<LoadedScene> alone(LoadedScene scene) {
    std::vector<LoadedScene> scenes;
    scenes.push_back(std::move(scene));
    return scenes;
}

LoadedScene load_scene(const std::filesystem::path& path, Diagnostics& diagnostics, std::uint64_t seed,
                       SceneTexts texts, const SoundStock& earlier) {
    ReadScene read = read_scene(path, texts, diagnostics);
    LoadedScene loaded{.name = path.stem().string(),
                       .file = path,
                       .prepared = {.scene = std::move(read.scene)},
                       .texts = std::move(texts),
                       .document = std::move(read.document)};
    const Scene& scene = loaded.prepared.scene;
    const SoundOpener opener(scene.world.sounds, diagnostics);
    load_streams(opener, earlier, seed, loaded);
    ResidentClips resident(opener, earlier, loaded.stock);
    for (const Emitter& emitter : scene.emitters) {
        resident.count(emitter.source, true, diagnostics);
    }
    for (const PoolClip& clip : scene.clips) {
        resident.count(clip.source, clip.looped, diagnostics);
    }
    for (const Emitter& emitter : scene.emitters) {
        loaded.prepared.emitter_clips.push_back(resident.get(emitter.source, true));
    }
    for (const PoolClip& clip : scene.clips) {
        loaded.prepared.pool_clips.push_back(resident.get(clip.source, clip.looped));
    }
    opener.warn_of_missing_waves(scene.soundscapes);
    load_routine(earlier, loaded, diagnostics);
    stamp_files(opener, earlier, loaded.stock);
    loaded.stock.peaks = loaded.prepared.peaks = peaks_of(loaded.prepared, earlier.peaks);
    loaded.diagnostics = diagnostics;
    return loaded;
}

}  // namespace roomtone
