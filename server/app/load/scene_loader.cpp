#include "app/load/scene_loader.h"

#include <algorithm>
#include <ranges>

#include "app/load/resident_loader.h"
#include "app/load/routine_loader.h"
#include "app/load/stream_loader.h"
#include "io/config/scene_reader.h"

namespace roomtone {
namespace {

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
    files.append_range(std::views::keys(stock.stamps));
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
    const SoundOpener opener(scene.world, diagnostics, earlier.replaced);
    load_streams(opener, earlier, seed, loaded, diagnostics);
    load_resident_clips(opener, earlier, loaded, diagnostics);
    opener.warn_of_missing_waves(scene.soundscapes);
    load_routine(earlier, loaded, diagnostics);
    stamp_files(opener, earlier, loaded.stock);
    loaded.stock.peaks = loaded.prepared.peaks = peaks_of(loaded.prepared, earlier.peaks);
    loaded.diagnostics = diagnostics;
    return loaded;
}

}  // namespace roomtone
