#include "app/load/stream_loader.h"

#include <algorithm>

#include "core/render/stream_player.h"

namespace roomtone {
namespace {

/// About half a second: soon read, and well clear of a stall.
constexpr double fullness_to_start = 0.375;

/// Stems that share one reader, by their place in the scene.
struct Group {
    std::vector<std::size_t> stems;
    const SoundStock::Stream* running = nullptr;
};

std::vector<Group> group_by_stream(const std::vector<Stem>& stems, const SoundOpener& opener,
                                   const SoundStock& earlier) {
    std::map<std::string, const SoundStock::Stream*> by_user;
    std::map<std::filesystem::path, const SoundStock::Stream*> by_file;
    for (const SoundStock::Stream& stream : earlier.streams) {
        for (const std::string& user : stream.users) {
            by_user[user] = &stream;
        }
        if (!stream.pitched && stream.shuffle.high == 0) {
            by_file.emplace(stream.file, &stream);
        }
    }

    std::vector<Group> groups;
    std::map<std::tuple<const SoundStock::Stream*, std::filesystem::path, std::string>, std::size_t> places;
    for (std::size_t i = 0; i < stems.size(); ++i) {
        const Stem& stem = stems[i];
        const std::filesystem::path& file = opener.path_of(stem.source);
        const SoundStock::Stream* running = nullptr;
        for (const SoundStock::Stream* const stream : {by_file[file], by_user[stem.source.user]}) {
            running = stream && stream->file == file && stream->tap_for(stem) ? stream : running;
        }
        const bool has_own_clock = stem.pitched || stem.shuffle.high > 0;
        const auto [place, is_new] =
            places.try_emplace({running, file, has_own_clock ? stem.source.user : ""}, groups.size());
        (is_new ? groups.emplace_back(Group{.running = running}) : groups[place->second]).stems.push_back(i);
    }
    return groups;
}

/// Only the channels that some stem plays are converted and kept in the ring.
std::optional<SoundStock::Stream> open_stream(const Group& group, const SoundOpener& opener,
                                              std::uint64_t seed, LoadedScene& loaded) {
    const std::vector<Stem>& stems = loaded.prepared.scene.stems;
    const Stem& first = stems[group.stems.front()];
    auto file = opener.open(first.source);
    if (!file) {
        return std::nullopt;
    }
    SoundStock::Stream stream{.file = opener.path_of(first.source),
                              .file_channels = file->file_channels(),
                              .pitched = first.pitched,
                              .shuffle = first.shuffle};
    for (const std::size_t stem : group.stems) {
        for (const std::size_t channel :
             opener.channels_of(stems[stem].source, *file).value_or(std::vector<std::size_t>{0})) {
            if (!std::ranges::contains(stream.channels, channel)) {
                stream.channels.push_back(channel);
            }
        }
    }
    file->select(stream.channels);
    auto reader = LoopReader::open(std::move(*file));
    if (!reader) {
        opener.cannot_play(first.source, reader.error());
        return std::nullopt;
    }
    stream.ring =
        std::make_shared<StreamRing>(stream.channels.size(), StreamPlayer::ring_capacity(first.pitched));
    const auto shuffler = first.shuffle.high > 0
                              ? std::optional(Shuffler(first.shuffle, Random(seed, first.source.user)))
                              : std::nullopt;
    StreamFeed& feed =
        loaded.feeds.emplace_back(first.source.file, std::move(*reader), shuffler, stream.ring);
    const auto filled = feed.fill_to(fullness_to_start,
                                     [&](const std::string&) { opener.warn_of_bad_samples(first.source); });
    if (!filled) {
        opener.cannot_play(first.source, filled.error());
        loaded.feeds.pop_back();
        return std::nullopt;
    }
    return stream;
}

/// A ring that nothing feeds counts as stalled, which is what `explain` should say of these.
void play_as_silence(const Group& group, PreparedScene& prepared) {
    for (const std::size_t stem : group.stems) {
        prepared.taps[stem] = {next_id<StreamId>(prepared.streams), {0}};
    }
    prepared.streams.push_back(std::make_shared<StreamRing>(1, StreamPlayer::ring_capacity(false)));
}

}  // namespace

void load_streams(const SoundOpener& opener, const SoundStock& earlier, std::uint64_t seed,
                  LoadedScene& loaded, Diagnostics& diagnostics) {
    PreparedScene& prepared = loaded.prepared;
    const std::vector<Stem>& stems = prepared.scene.stems;
    prepared.taps.resize(stems.size());
    double bytes = 0;
    for (const Group& group : group_by_stream(stems, opener, earlier)) {
        if (bytes > limits::emitter_bytes) {
            diagnostics.error(stems[group.stems.front()].source.file_place,
                              fmt::format("the buffers of beds and crowds are over the limit of {} MiB",
                                          limits::emitter_bytes / limits::mebibyte),
                              "use fewer files, or fewer with a pitch or a shuffle of their own");
            return;
        }
        auto stream = group.running ? *group.running : open_stream(group, opener, seed, loaded);
        if (!stream) {
            play_as_silence(group, prepared);
            continue;
        }
        bytes += static_cast<double>(stream->ring->channels() * stream->ring->capacity() * sizeof(float));
        stream->users.clear();
        for (const std::size_t stem : group.stems) {
            stream->users.insert(stems[stem].source.user);
            prepared.taps[stem] = {next_id<StreamId>(prepared.streams),
                                   stream->tap_for(stems[stem]).value_or(std::vector<std::size_t>{0})};
        }
        prepared.streams.push_back(stream->ring);
        loaded.stock.streams.push_back(std::move(*stream));
    }
}

}  // namespace roomtone
