#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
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
    std::string script_path;
    const auto stop_after = [&](double seconds) {
        if (std::isnan(seconds) || seconds <= 0) {
            throw CLI::ValidationError("--seconds", "must be more than 0");
        }
        options.seconds = std::min(seconds, cue::end);
    };

    CLI::App app("A demo game for Roomtone: a scripted walk through a small city.", "roomtone-sim");
    CLI::Option* port = app.add_option("--port", options.port, "The daemon's port on 127.0.0.1")
                            ->check(CLI::Range(1, 65535))
                            ->capture_default_str();
    CLI::Option* tcp = app.add_flag("--tcp", options.snapshots_by_tcp, "Send snapshots by TCP, not UDP");
    app.add_option("--rate", options.rate, "Snapshots a second")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    app.add_option_function<double>("--seconds", stop_after, "Stop after this long");
    const CLI::Option* script =
        app.add_option("--script", script_path, "Write the walk for `roomtone render`, and send nothing")
            ->type_name("FILE")
            ->excludes(port, tcp);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_bad_usage;
    }

    if (script->empty()) {
        play_live(options);
    } else {
        write_script(options, script_path);
    }
    return exit_done;
}

}  // namespace
}  // namespace roomtone::sim

int main(int argc, char** argv) {
    try {
        return roomtone::sim::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "roomtone-sim: %s\n", error.what());
        return roomtone::sim::exit_failure;
    }
}
