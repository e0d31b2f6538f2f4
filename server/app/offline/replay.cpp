#include "app/offline/replay.h"

#include "app/offline/recording_player.h"
#include "app/record/layout_codec.h"
#include "app/record/revision_codec.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;

/// What is known of a recording only once it has been gone through.
struct Overview {
    std::uint64_t blocks = 0;
    Seconds end{};
    /// Of each scene's versions.
    std::vector<std::set<std::uint64_t>> fingerprints;
    std::set<std::string> replaced;
};

Overview overview_of(RecordingReader& reader, const Player::Warn& warn) {
    Overview overview;
    std::vector<Revision> last(reader.opening().scenes_size());
    overview.fingerprints.resize(last.size());
    const auto note = [&](std::size_t scene, const v1::recording::Revision& revision) {
        last[scene] = decode_revision(revision, last[scene], {});
        overview.fingerprints[scene].insert({revision.on_disk(), fingerprint_of(last[scene].texts)});
        overview.replaced.insert(revision.replaced().begin(), revision.replaced().end());
    };
    for (std::size_t i = 0; i < last.size(); ++i) {
        note(i, reader.opening().scenes(static_cast<int>(i)).revision());
    }
    for (; const v1::recording::Entry* const entry = reader.entry(); reader.advance()) {
        overview.blocks = std::max(overview.blocks, entry->tick());
        overview.end = std::max(overview.end, Seconds{entry->time()});
        if (entry->has_revision() && entry->revision().scene() < last.size()) {
            note(entry->revision().scene(), entry->revision());
        }
    }
    if (reader.cut_short()) {
        warn("the recording is cut short or damaged, and is played as far as it goes");
    }
    return overview;
}

/// With the texts that the recording begins with, or else those on disk.
Result<std::vector<LoadedScene>> load_scenes(const v1::recording::Opening& opening, const fs::path& first,
                                             std::uint64_t seed, bool as_recorded) {
    std::vector<LoadedScene> scenes;
    for (const v1::recording::Scene& recorded : opening.scenes()) {
        const fs::path file = scenes.empty() ? first : folder_of(first) / recorded.file();
        const Revision revision = as_recorded ? decode_revision(recorded.revision(), {}, {}) : Revision{};
        Diagnostics diagnostics(printable(file.string()));
        LoadedScene& scene = scenes.emplace_back(load_scene(file, diagnostics, seed, revision.texts));
        if (diagnostics.has_errors()) {
            return failure("the scene{} cannot be played:\n{}", as_recorded ? ", as it was recorded," : "",
                           diagnostics.describe());
        }
        scene.name = recorded.name();
        apply_holds(revision.holds, scene.prepared.scene);
    }
    return scenes;
}

/// Whether the run's own scenes give the run's own samples, or else why not.
std::string_view likeness(const v1::recording::Opening& opening, const Controller::Options& settings) {
    if (opening.partial()) {
        return "from the middle of a run";
    }
    if (settings.seed != opening.seed()) {
        return "from another seed";
    }
    return was_played_on(settings.layout, opening) ? "sample for sample" : "on other speakers than the run's";
}

}  // namespace

Result<Replay> Replay::open(const Options& options) {
    auto scan = RecordingReader::open(options.recording);
    auto reader = RecordingReader::open(options.recording);
    if (!scan || !reader) {
        return failure("{}: {}", printable(options.recording.string()), scan ? reader.error() : scan.error());
    }
    const v1::recording::Opening& opening = (*scan)->opening();
    const Overview overview = overview_of(**scan, options.warn);
    const Result<Layout> layout = options.layout ? *options.layout : decode_layout(opening);
    if (!layout) {
        return failure("{}: {}", printable(options.recording.string()), layout.error());
    }
    const Controller::Options settings{*layout, options.seed.value_or(opening.seed())};

    auto scenes = load_scenes(opening, options.scene, settings.seed, false);
    if (!scenes) {
        return failure(scenes);
    }
    bool was_played = !options.on_disk;
    for (std::size_t i = 0; i < scenes->size(); ++i) {
        was_played = was_played && overview.fingerprints[i].contains(fingerprint_of((*scenes)[i].texts));
    }
    using enum RecordingPlayer::Manner;
    Replay replay{.length = overview.end - Seconds{(*scan)->start()},
                  .manner = "replaying the games' messages against the scene as it is now"};
    RecordingPlayer::Manner manner = games_only;
    if (was_played) {
        scenes = load_scenes(opening, options.scene, settings.seed, true);
        manner = opening.partial() ? with_revisions : exact;
        replay.manner =
            fmt::format("replaying {}, with the run's reloads and tweaks; --on-disk leaves them out",
                        likeness(opening, settings));
        replay.length = manner == exact ? block_time * static_cast<double>(overview.blocks) : replay.length;
        for (const std::string& sound : overview.replaced) {
            options.warn(
                fmt::format("{} was replaced during the run, and is heard as it is now", in_quotes(sound)));
        }
    }
    return std::move(scenes).transform([&](std::vector<LoadedScene> loaded) {
        for (const LoadedScene& scene : loaded) {
            replay.files.append_range(scene.files());
        }
        replay.length = std::clamp(replay.length, block_time, Seconds{limits::script_seconds});
        replay.player = std::make_unique<RecordingPlayer>(std::move(*reader), std::move(loaded), settings,
                                                          manner, options.warn);
        return std::move(replay);
    });
}

}  // namespace roomtone
