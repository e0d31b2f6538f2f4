#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>

#include "sim/game.h"

namespace roomtone::sim {
namespace {

constexpr int exit_done = 0;
constexpr int exit_failure = 1;
constexpr int exit_bad_usage = 2;

int run(int argc, char** argv) {
    Options options;
    const auto stop_after = [&](double seconds) {
        if (std::isnan(seconds) || seconds <= 0) {
            throw CLI::ValidationError("--seconds", "must be more than 0");
        }
        options.seconds = std::min<double>(seconds, cue::end);
    };
    const CLI::Validator not_empty(
        [](const std::string& path) { return path.empty() ? "must name a file" : ""; }, "");

    CLI::App app("A demo game for Roomtone: a tour of a generated city.", "roomtone-sim");
    app.add_option("--seed", options.seed, "Gives another city")->capture_default_str();
    app.add_option_function<double>("--seconds", stop_after, "Stop after this long");
    CLI::Option* port = app.add_option("--port", options.port, "The daemon's port on 127.0.0.1")
                            ->check(CLI::Range(1, 65535))
                            ->capture_default_str();
    CLI::Option* scene =
        app.add_option("--serve", options.scene, "Start a daemon with this scene, if none has the port")
            ->type_name("SCENE")
            ->check(not_empty);
    app.add_option("--daemon", options.daemon, "The program to start")->needs(scene)->capture_default_str();
    app.add_option("arguments", options.daemon_arguments, "After --, further options of `roomtone serve`")
        ->needs(scene);
    const CLI::Option* script =
        app.add_option("--script", options.script, "Write the tour for `roomtone render`, and send nothing")
            ->type_name("FILE")
            ->check(not_empty)
            ->excludes(port, scene);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_bad_usage;
    }

    if (script->empty()) {
        play_live(options);
    } else {
        write_script(options);
    }
    return exit_done;
}

}  // namespace
}  // namespace roomtone::sim

int main(int argc, char** argv) {
    try {
        return roomtone::sim::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "roomtone-sim: error: " << error.what() << '\n';
        return roomtone::sim::exit_failure;
    }
}
