#include "app/load/sound_stock.h"

#include <algorithm>
#include <numeric>

namespace roomtone {

std::optional<std::vector<std::size_t>> SoundStock::Stream::tap_for(const Stem& stem) const {
    const bool has_own_clock = pitched || shuffle.high > 0;
    if (stem.shuffle != shuffle || (stem.pitched && !pitched) ||
        (has_own_clock && !users.contains(stem.source.user))) {
        return std::nullopt;
    }
    std::vector<std::size_t> tap = stem.source.channels;
    if (tap.empty()) {
        tap.resize(file_channels);
        std::ranges::iota(tap, 0);
    }
    for (std::size_t& channel : tap) {
        channel = std::ranges::find(channels, channel) - channels.begin();
        if (channel == channels.size()) {
            return std::nullopt;
        }
    }
    return tap;
}

std::set<std::filesystem::path> SoundStock::stale() const {
    std::set<std::filesystem::path> files;
    for (const auto& [file, stamp] : stamps) {
        if (FileStamp::of(file) != stamp) {
            files.insert(file);
        }
    }
    return files;
}

void SoundStock::drop(const std::set<std::filesystem::path>& files) {
    for (const Stream& stream : streams) {
        if (files.contains(stream.file)) {
            replaced.insert(stream.file);
        }
    }
    for (const auto& [key, clip] : clips) {
        if (clip && files.contains(std::get<0>(key))) {
            replaced.insert(std::get<0>(key));
        }
    }
    std::erase_if(streams, [&](const Stream& stream) { return files.contains(stream.file); });
    std::erase_if(clips, [&](const auto& entry) { return files.contains(std::get<0>(entry.first)); });
    std::erase_if(stamps, [&](const auto& entry) { return files.contains(entry.first); });
}

}  // namespace roomtone
