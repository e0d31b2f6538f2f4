#include "app/cli/commands.h"

#include <random>

#include "app/cli/machine_options.h"
#include "app/cli/process.h"
#include "app/daemon/daemon.h"
#include "app/tune/last_good.h"
#include "core/base/text.h"
#include "io/config/machine_reader.h"
#include "io/config/reference.h"
#include "io/net/user_folders.h"

namespace roomtone::cli {

std::optional<std::vector<LoadedScene>> load_scenes(
    const Arguments& arguments, std::uint64_t seed,
    const std::optional<std::filesystem::path>& last_good_folder) {
    if (arguments.more_scenes.size() >= limits::scenes) {
        finish(failure("there are more than {} scenes, which is the limit", limits::scenes));
        return std::nullopt;
    }
    std::vector<LoadedScene> scenes;
    bool good = true;
    const auto add = [&](const std::string& file, const std::string& name) {
        Diagnostics diagnostics(file);
        LoadedScene scene = load_scene(file, diagnostics, seed);
        if (diagnostics.has_errors() && is_machine_file(file)) {
            finish(failure("{} is a machine file, not a scene; give it with --machine", in_quotes(file)));
            good = false;
            return;
        }
        if (const auto text = last_good_folder && diagnostics.has_errors()
                                  ? last_good_text(*last_good_folder, file)
                                  : std::nullopt) {
            Diagnostics earlier(file);
            if (LoadedScene kept = load_scene(file, earlier, seed, {.scene = text}); !earlier.has_errors()) {
                warn(fmt::format("{} does not load, so the last version that did is playing",
                                 in_quotes(file)));
                scene = std::move(kept);
                diagnostics = earlier;
            }
        }
        good = passes(diagnostics) && good;
        scene.name = name.empty() ? scene.name : name;
        if (std::ranges::contains(scenes, folded(scene.name),
                                  [](const LoadedScene& each) { return folded(each.name); })) {
            finish(failure("two scenes are called {}; rename one with --scene NAME=FILE",
                           in_quotes(scene.name)));
            good = false;
        }
        scenes.push_back(std::move(scene));
    };
    add(arguments.file, "");
    for (const std::string& entry : arguments.more_scenes) {
        const std::size_t sign = entry.find('=');
        const bool is_named = sign != std::string::npos && sign < entry.find('/');
        add(is_named ? entry.substr(sign + 1) : entry, is_named ? entry.substr(0, sign) : "");
    }
    return good ? std::optional(std::move(scenes)) : std::nullopt;
}

// A script and a status file end alike, as do a sound and a render, so one is easily typed for the other.
Result<> check_outputs(const Arguments& arguments, std::vector<std::filesystem::path> in_use) {
    in_use.insert(in_use.end(), {arguments.file, arguments.script, arguments.machine});
    for (const std::string& output : {arguments.output, arguments.status, arguments.plot}) {
        std::error_code error;
        const auto place = [&](const std::filesystem::path& path) {
            return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
        };
        if (!output.empty() && !std::filesystem::is_character_file(output, error) &&
            std::ranges::contains(in_use, place(output), place)) {
            return failure("cannot write {}: the render uses that file already; choose another name",
                           in_quotes(output));
        }
        in_use.emplace_back(output);
    }
    return {};
}

Exit finish(const Result<>& result) {
    if (!result) {
        fmt::print(stderr, "roomtone: error: {}\n", result.error());
    }
    return result ? Exit::done : Exit::failed;
}

void warn(const std::string& warning) {
    fmt::print(stderr, "roomtone: warning: {}\n", warning);
}

bool passes(const Diagnostics& diagnostics) {
    fmt::print(stderr, "{}", diagnostics.describe());
    return !diagnostics.has_errors();
}

Exit serve(const Arguments& arguments) {
    const std::uint64_t seed = arguments.seed.value_or(std::random_device{}());
    if (arguments.until_stdin_closes) {
        terminate_when_stdin_closes();
    }
    Diagnostics diagnostics = diagnostics_for_machine(arguments);
    const Machine machine = load_machine(arguments, diagnostics);
    const Arguments playing = with_scenes_of(machine, arguments, diagnostics);
    if (!passes(diagnostics)) {
        return Exit::failed;
    }
    if (playing.file.empty()) {
        finish(failure("serve needs a scene, on the command line or in a machine file"));
        return Exit::bad_usage;
    }
    // Whoever names a scene is there to read its errors. A machine file's room may have nobody.
    const auto last_good_folder =
        arguments.file.empty() ? std::optional(state_folder() / "last-good") : std::nullopt;
    auto scenes = load_scenes(playing, seed, last_good_folder);
    if (!scenes) {
        return Exit::failed;
    }
    return finish(roomtone::serve(std::move(*scenes), {.device = device_settings(machine),
                                                       .feed = machine.feed,
                                                       .port = machine.port.value_or(default_port),
                                                       .web_port = machine.web_port,
                                                       .seed = seed,
                                                       .record = arguments.record,
                                                       .remote = machine.remote,
                                                       .last_good_folder = last_good_folder}));
}

Exit print_parameters(const Arguments& /*arguments*/) {
    fmt::print("{}", parameter_reference());
    return Exit::done;
}

}  // namespace roomtone::cli
