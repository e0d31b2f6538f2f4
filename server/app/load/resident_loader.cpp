#include "app/load/resident_loader.h"

#include <algorithm>

#include "core/base/text.h"
#include "io/media/clip_loader.h"
#include "io/media/ordered_jobs.h"

namespace roomtone {
namespace {

using Slot = std::shared_ptr<const Clip>;

/// Stands in for a clip that cannot be played. It is never freed, so no thread has to.
Slot silence(bool looped) {
    const auto make = [](std::size_t loop_frames) {
        return std::make_shared<const Clip>(
            Clip{.channels = {std::vector<std::int16_t>(sample_rate)}, .loop_frames = loop_frames});
    };
    static const Slot one_shot = make(0);
    static const Slot loop = make(sample_rate);
    return looped ? loop : one_shot;
}

class ResidentClips {
public:
    ResidentClips(const SoundOpener& opener, const SoundStock& earlier, SoundStock& stock,
                  Diagnostics& diagnostics)
        : opener_(opener), earlier_(earlier), stock_(stock), diagnostics_(diagnostics) {}

    /// Where the clip will be after `load`, unless it cannot be played.
    const Slot* order(const FileUse& use, bool looped) {
        const auto [entry, is_new] = stock_.clips.try_emplace({opener_.path_of(use), use.channels, looped});
        auto& [key, slot] = *entry;
        if (!is_new || is_full()) {
            return &slot;
        }
        if (const auto shared = earlier_.clips.find(key); shared != earlier_.clips.end() && shared->second) {
            slot = shared->second;
            bytes_ += static_cast<double>(slot->bytes());
        } else {
            orders_.push_back({&use, looped, &slot});
            bytes_ += bytes_promised_by(opener_.path_of(use));
        }
        if (is_full()) {
            diagnostics_.error(use.file_place,
                               fmt::format("with {}, the sounds held in memory are over the limit of {} MiB",
                                           in_quotes(use.file), limits::emitter_bytes / limits::mebibyte),
                               "shorten them, or play the long ones as beds, which are streamed");
            orders_.clear();
        }
        return &slot;
    }

    void load() const {
        OrderedJobs<Result<LoadedClip>> jobs;
        for (const Order& each : orders_) {
            auto file = opener_.open(*each.use);
            if (const auto channels = file ? opener_.channels_of(*each.use, *file) : std::nullopt) {
                file->select(*channels);
                jobs.add(
                    [decode = each.looped ? load_loop : load_one_shot, opened = std::move(*file)]() mutable {
                        return decode(std::move(opened), ClipChannels::mono);
                    },
                    std::bind_front(&ResidentClips::keep, this, each));
            }
        }
        jobs.finish();
    }

private:
    struct Order {
        const FileUse* use = nullptr;
        bool looped = false;
        Slot* slot = nullptr;
    };

    /// By the file's header, so that a scene with too much is refused before gigabytes are decoded.
    static double bytes_promised_by(const std::filesystem::path& path) {
        const auto file = SoundFile::open(path);
        const double seconds = file ? static_cast<double>(file->frames()) / file->rate() : 0;
        // One that is too long by itself gets an error of its own.
        return seconds > limits::clip_seconds ? 0 : seconds * sample_rate * sizeof(std::int16_t);
    }

    [[nodiscard]] bool is_full() const noexcept { return bytes_ > limits::emitter_bytes; }

    void keep(const Order& order, Result<LoadedClip> loaded) const {
        if (!loaded) {
            opener_.cannot_play(*order.use, loaded.error());
            return;
        }
        if (loaded->had_bad_samples) {
            opener_.warn_of_bad_samples(*order.use);
        }
        *order.slot = std::make_shared<const Clip>(std::move(loaded->clip));
    }

    const SoundOpener& opener_;
    const SoundStock& earlier_;
    SoundStock& stock_;
    Diagnostics& diagnostics_;
    std::vector<Order> orders_;
    double bytes_ = 0;
};

}  // namespace

void load_resident_clips(const SoundOpener& opener, const SoundStock& earlier, LoadedScene& loaded,
                         Diagnostics& diagnostics) {
    PreparedScene& prepared = loaded.prepared;
    ResidentClips resident(opener, earlier, loaded.stock, diagnostics);
    std::vector<const Slot*> of_emitters;
    std::ranges::transform(prepared.scene.emitters, std::back_inserter(of_emitters),
                           [&](const Emitter& emitter) { return resident.order(emitter.source, true); });
    std::vector<const Slot*> of_pools;
    std::ranges::transform(prepared.scene.clips, std::back_inserter(of_pools),
                           [&](const PoolClip& clip) { return resident.order(clip.source, clip.looped); });
    resident.load();

    for (const Slot* const slot : of_emitters) {
        prepared.emitter_clips.push_back(*slot ? *slot : silence(true));
    }
    for (std::size_t i = 0; i < of_pools.size(); ++i) {
        prepared.pool_clips.push_back(*of_pools[i] ? *of_pools[i] : silence(prepared.scene.clips[i].looped));
    }
}

}  // namespace roomtone
