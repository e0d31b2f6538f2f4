#include <fstream>

#include "app/cli/commands.h"
#include "app/cli/process.h"
#include "app/cli/progress.h"
#include "app/offline/render_job.h"
#include "app/offline/script_player.h"
#include "bank/equaliser.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "roomtone/v1/roomtone.pb.h"

namespace roomtone::cli {
namespace {

constexpr Seconds default_length{30};

/// A scatter all around the listener, too near to fade.
std::string scene_for(const std::filesystem::path& folder, const Walla& walla) {
    const auto [soonest, latest] = std::minmax(walla.gap.first, walla.gap.second);
    const auto [low, high] = walla.pitch;
    const auto [quiet, loud] = walla.volume;
    return fmt::format(R"(
        world.reverb = "{}"
        reverb.walla = {{ decay = {}, level_db = {} }}
        [scatter.walla]
        clips = {}
        every = [{}, {}]
        distance = 1
        pitch = {}
        vary_pitch = {}
        gain_db = {}
        vary_db = {}
        lowpass_hz = {}
        max_voices = 4096)",
                       walla.reverb > 0 ? "walla" : "off", std::max(walla.reverb, 0.1), walla.reverb_db,
                       in_quotes(std::filesystem::absolute(folder).string()), soonest, latest,
                       (low + high) / 2, std::abs(high - low) / (low + high), (quiet + loud) / 2,
                       std::abs(loud - quiet) / 2, walla.lowpass);
}

Result<LoadedScene> load_walla(const Arguments& arguments) {
    // It is never committed, so it goes again by itself.
    return PendingFile::create(std::filesystem::temp_directory_path() / "roomtone-walla.toml")
        .and_then([&](const PendingFile& file) -> Result<LoadedScene> {
            std::ofstream(file.path()) << scene_for(arguments.file, arguments.walla);
            Diagnostics diagnostics(arguments.file);
            LoadedScene scene = load_scene(file.path(), diagnostics);
            for (const Diagnostic& diagnostic : diagnostics.sorted()) {
                if (diagnostic.severity == Severity::error) {
                    return failure("{}", diagnostic.message);
                }
                warn(diagnostic.message);
            }
            return check_outputs(arguments, scene.files()).transform([&] { return std::move(scene); });
        });
}

}  // namespace

Exit record_walla(const Arguments& arguments) {
    auto scene = load_walla(arguments);
    if (!scene) {
        return finish(failure(scene));
    }
    // The recording begins once the crowd is in full voice, so that it can loop.
    std::size_t longest_clip = 0;
    for (const auto& clip : scene->prepared.pool_clips) {
        longest_clip = std::max(longest_clip, clip->frames());
    }
    const Seconds run_up{std::min(static_cast<double>(longest_clip) / sample_rate, 30.0) +
                         arguments.walla.reverb};

    v1::ClientMessage standing;
    standing.mutable_snapshot();
    const Layout layout = arguments.layout.value_or(stereo_layout);
    ScriptPlayer player(std::move(*scene), {{.bytes = standing.SerializeAsString()}},
                        {layout, arguments.seed.value_or(0), "", warn});
    std::vector equalisers(layout.speakers, bank::Equaliser(arguments.walla.highpass, arguments.walla.bells));
    const auto equalise = [&](Block& block) {
        for (std::size_t i = 0; i < equalisers.size(); ++i) {
            equalisers[i].process(block.speakers.at(i));
        }
    };
    for (Block unheard; player.time() < run_up;) {
        if (const auto rendered = player.render(unheard); !rendered) {
            return finish(rendered);
        }
        equalise(unheard);
    }

    const Seconds length = arguments.seconds ? Seconds{*arguments.seconds} : default_length;
    Progress progress("Recording");
    const auto interrupted = [&, signalled = catch_interruptions()] {
        progress.show((player.time() - run_up) / length);
        return signalled();
    };
    const Result<> recorded = render_to_files(
        player, {.audio = arguments.output, .length = length, .shape = equalise, .interrupted = interrupted});
    progress.clear();
    return finish(recorded);
}

}  // namespace roomtone::cli
