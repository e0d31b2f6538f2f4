#include "app/cli/machine_options.h"
#include "app/cli/process.h"
#include "app/load/walk_script.h"
#include "app/offline/render_job.h"
#include "app/offline/replay.h"
#include "app/offline/script_player.h"
#include "app/record/revision_codec.h"
#include "io/config/hours.h"

namespace roomtone::cli {
namespace {

/// How long a render goes on after its script's last line, unless it is told.
constexpr Seconds default_tail{3};
/// The length of a render of a scene on its own, unless it is told or a round of its script is longer.
constexpr double least_alone = 30;

void warn_of_silence() {
    warn("the whole render is silent; --plot FILE.svg draws each signal and gain");
}

Result<> render_with(Player& player, Seconds length, std::vector<std::filesystem::path> files,
                     const Arguments& arguments, const Machine& machine) {
    files.push_back(machine.sofa.path);
    return check_outputs(arguments, files).and_then([&] {
        return render_to_files(player, {.audio = arguments.output,
                                        .status = arguments.status,
                                        .plot = arguments.plot,
                                        .length = arguments.seconds ? Seconds{*arguments.seconds} : length,
                                        .feed = machine.feed,
                                        .interrupted = catch_interruptions(),
                                        .on_silence = warn_of_silence});
    });
}

Result<> render_recording(const Arguments& arguments, const Machine& machine) {
    if (!arguments.time.empty()) {
        return failure("a recording has its own time of day; leave out --time");
    }
    return Replay::open(
               {arguments.file, arguments.script, machine.layout, arguments.seed, arguments.on_disk, warn})
        .and_then([&](const Replay& replay) {
            fmt::print(stderr, "roomtone: {}\n", replay.manner);
            if (arguments.machine.empty()) {
                fmt::print(stderr,
                           "roomtone: any volume, trims, delays and crossover come only with --machine\n");
            }
            return render_with(*replay.player, replay.length, replay.files, arguments, machine);
        });
}

}  // namespace

Exit render(const Arguments& arguments) {
    const auto machine = load_machine(arguments);
    if (!machine) {
        return Exit::failed;
    }
    if (is_recording(arguments.script)) {
        return finish(render_recording(arguments, *machine));
    }
    Diagnostics diagnostics(arguments.script);
    auto scenes = load_scenes(arguments, arguments.seed.value_or(0));
    const bool is_alone = arguments.script.empty();
    std::vector<wire::ScriptLine> script;
    // A walk means nothing without its scene.
    if (!is_alone && (scenes || !is_walk(arguments.script))) {
        const Scene none;
        script = read_script_or_walk(arguments.script, scenes ? scenes->front().prepared.scene : none,
                                     diagnostics);
    }
    if (!passes(diagnostics) || !scenes) {
        return Exit::failed;
    }
    const Alone& own = scenes->front().prepared.scene.alone;
    if (is_alone && !own.plays) {
        return finish(failure(
            "the scene is silent with no game; name a walk or a script, or give its [alone] a listener"));
    }
    const auto time = arguments.time.empty() ? WeekTime{} : parse_week_time(arguments.time);
    if (!time) {
        return finish(failure("--time: {}", time.error()));
    }
    std::vector<std::filesystem::path> files;
    for (const LoadedScene& scene : *scenes) {
        files.append_range(scene.files());
    }
    const Seconds last_line = script.empty() ? Seconds{} : script.back().at;
    const Seconds length = is_alone ? Seconds{std::max(own.loop, least_alone)} : last_line + default_tail;
    ScriptPlayer player(std::move(*scenes), std::move(script),
                        {machine->layout.value_or(quad_layout), arguments.seed.value_or(0),
                         printable(arguments.script), warn, *time});
    return finish(render_with(player, length, files, arguments, *machine));
}

}  // namespace roomtone::cli
