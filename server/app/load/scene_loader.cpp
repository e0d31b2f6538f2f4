#include "app/load/scene_loader.h"

#include <algorithm>
#include <map>
#include <tuple>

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
            stems[i].pitched || stems[i].shuffle.high > 0
                ? groups.size()
                : shared.try_emplace(opener.path_of(stems[i].source), groups.size()).first->second;
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].push_back(i);
    }
    return groups;
}

/// Only the channels that some stem plays are converted and kept in the ring.
void load_stream(const std::vector<std::size_t>& group, const SoundOpener& opener, std::uint64_t seed,
                 LoadedScene& loaded) {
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
    const auto shuffler = first.shuffle.high > 0
                              ? std::optional(Shuffler(first.shuffle, Random(seed, first.source.user)))
                              : std::nullopt;
    StreamFeed& feed =
        loaded.feeds.emplace_back(first.source.file, std::move(*reader), shuffler, prepared.streams.back());
    const auto filled = feed.fill_to(fullness_to_start,
                                     [&](const std::string&) { opener.warn_of_bad_samples(first.source); });
    if (!filled) {
        opener.cannot_play(first.source, filled.error());
    }
}

/// Loads the sounds that are held in memory, each once.
class ResidentClips {
public:
    explicit ResidentClips(const SoundOpener& opener) : opener_(opener) {}

    std::shared_ptr<const Clip> get(const FileUse& use, bool looped) {
        const auto [clip, is_new] = clips_.try_emplace({opener_.path_of(use), use.channels, looped});
        if (is_new) {
            clip->second = load(use, looped);
        }
        return clip->second;
    }

private:
    std::shared_ptr<const Clip> load(const FileUse& use, bool looped) {
        auto file = opener_.open(use);
        const auto channels = file ? opener_.channels_of(use, *file) : std::nullopt;
        if (!channels) {
            return nullptr;
        }
        if (bytes_ > limits::emitter_bytes) {
            opener_.cannot_play(use, fmt::format("the sounds held in memory already fill their {} MiB",
                                                 limits::emitter_bytes / limits::mebibyte));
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
        bytes_ += loaded->clip.bytes();
        return std::make_shared<const Clip>(std::move(loaded->clip));
    }

    const SoundOpener& opener_;
    std::map<std::tuple<std::filesystem::path, std::vector<std::size_t>, bool>, std::shared_ptr<const Clip>>
        clips_;
    std::size_t bytes_ = 0;
};

}  // namespace

LoadedScene load_scene(const std::filesystem::path& path, Diagnostics& diagnostics, std::uint64_t seed) {
    LoadedScene loaded{.prepared = {.scene = read_scene(path, diagnostics)}};
    const Scene& scene = loaded.prepared.scene;
    const SoundOpener opener(scene.world.sounds, diagnostics);
    loaded.prepared.taps.resize(scene.stems.size());
    for (const auto& group : group_by_stream(scene.stems, opener)) {
        load_stream(group, opener, seed, loaded);
    }
    ResidentClips resident(opener);
    for (const Emitter& emitter : scene.emitters) {
        loaded.prepared.emitter_clips.push_back(resident.get(emitter.source, true));
    }
    for (const PoolClip& clip : scene.clips) {
        loaded.prepared.pool_clips.push_back(resident.get(clip.source, clip.looped));
    }
    opener.warn_of_missing_waves(scene.soundscapes);
    loaded.sound_files = opener.opened();
    return loaded;
}

}  // namespace roomtone
