#include "app/load/scene_loader.h"

#include <algorithm>
#include <map>

#include "app/load/sound_opener.h"
#include "core/engine/stream_watch.h"
#include "io/config/scene_reader.h"
#include "io/media/clip_loader.h"

namespace roomtone {
namespace {

/// About half a second: soon read, and well clear of a stall.
constexpr double fullness_to_start = 0.375;

/// The stems that can share one reader, by their place in the scene.
std::vector<std::vector<std::size_t>> group_by_stream(const std::vector<Stem>& stems,
                                                      const SoundOpener& opener) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::filesystem::path, std::size_t> shared;
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const std::size_t group =
            stems[i].pitched
                ? groups.size()
                : shared.try_emplace(opener.path_of(stems[i].source), groups.size()).first->second;
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].push_back(i);
    }
    return groups;
}

/// Only the channels that some stem plays are converted and kept in the ring.
void load_stream(const std::vector<std::size_t>& group, const SoundOpener& opener, LoadedScene& loaded) {
    PreparedScene& prepared = loaded.prepared;
    const Stem& first = prepared.scene.stems[group.front()];
    auto file = opener.open(first.source);
    if (!file) {
        return;
    }
    std::vector<std::size_t> in_ring;
    for (const std::size_t stem : group) {
        PreparedScene::Tap& tap = prepared.taps[stem];
        tap.stream = next_id<StreamId>(prepared.streams);
        const auto channels = opener.channels_of(prepared.scene.stems[stem].source, *file);
        for (const std::size_t channel : channels.value_or(std::vector<std::size_t>{0})) {
            tap.ring_channels.push_back(std::ranges::find(in_ring, channel) - in_ring.begin());
            if (tap.ring_channels.back() == in_ring.size()) {
                in_ring.push_back(channel);
            }
        }
    }
    file->select(in_ring);
    auto reader = LoopReader::open(std::move(*file));
    if (!reader) {
        opener.cannot_play(first.source, reader.error());
        return;
    }
    prepared.streams.push_back(std::make_shared<StreamRing>(in_ring.size(), ring_capacity(first.pitched)));
    StreamFeed& feed =
        loaded.feeds.emplace_back(first.source.file, std::move(*reader), prepared.streams.back());
    const auto filled = feed.fill_to(fullness_to_start,
                                     [&](const std::string&) { opener.warn_of_bad_samples(first.source); });
    if (!filled) {
        opener.cannot_play(first.source, filled.error());
    }
}

std::shared_ptr<const Clip> load_emitter_clip(const FileUse& use, const SoundOpener& opener,
                                              std::size_t& bytes_so_far) {
    auto file = opener.open(use);
    const auto channels = file ? opener.channels_of(use, *file) : std::nullopt;
    if (!channels) {
        return nullptr;
    }
    if (bytes_so_far > limits::emitter_bytes) {
        opener.cannot_play(use, fmt::format("emitters' sounds already fill their {} MiB",
                                            limits::emitter_bytes / limits::mebibyte));
        return nullptr;
    }
    file->select(*channels);
    auto loaded = load_loop(std::move(*file), ClipChannels::mono);
    if (!loaded) {
        opener.cannot_play(use, loaded.error());
        return nullptr;
    }
    if (loaded->had_bad_samples) {
        opener.warn_of_bad_samples(use);
    }
    bytes_so_far += loaded->clip.bytes();
    return std::make_shared<const Clip>(std::move(loaded->clip));
}

void load_emitter_clips(const SoundOpener& opener, PreparedScene& prepared) {
    std::map<std::pair<std::filesystem::path, std::vector<std::size_t>>, std::shared_ptr<const Clip>> clips;
    std::size_t bytes = 0;
    for (const Emitter& emitter : prepared.scene.emitters) {
        const auto [clip, is_new] =
            clips.try_emplace({opener.path_of(emitter.source), emitter.source.channels});
        if (is_new) {
            clip->second = load_emitter_clip(emitter.source, opener, bytes);
        }
        prepared.emitter_clips.push_back(clip->second);
    }
}

}  // namespace

LoadedScene load_scene(const std::filesystem::path& path, Diagnostics& diagnostics) {
    LoadedScene loaded{.prepared = {.scene = read_scene(path, diagnostics)}};
    const Scene& scene = loaded.prepared.scene;
    const SoundOpener opener(scene.world.sounds, diagnostics);
    loaded.prepared.taps.resize(scene.stems.size());
    for (const auto& group : group_by_stream(scene.stems, opener)) {
        load_stream(group, opener, loaded);
    }
    load_emitter_clips(opener, loaded.prepared);
    opener.warn_of_missing_waves(scene.soundscapes);
    loaded.sound_files = opener.opened();
    return loaded;
}

}  // namespace roomtone
