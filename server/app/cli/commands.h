#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/result.h"
#include "core/dsp/layout.h"
#include "io/net/server.h"

namespace roomtone {
struct LoadedScene;
}

namespace roomtone::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_usage = 2 };

/// Each pair is a range that every call draws from.
struct Walla {
    std::pair<double, double> gap{0.05, 0.3};
    std::pair<double, double> pitch{0.9, 1.1};
    std::pair<double, double> volume{-12, -3};
    double lowpass = 20'000;
    std::optional<double> highpass;
    /// Hertz and decibels.
    std::vector<std::pair<double, double>> bells;
    double reverb = 0;
    double reverb_db = -6;
};

/// Everything that the command line can say. Each command reads its own part.
struct Arguments {
    std::string file;  ///< A scene, or a bank's recipe.
    /// Each is FILE or NAME=FILE.
    std::vector<std::string> more_scenes;
    std::vector<std::string> sounds;
    std::vector<std::string> serve_options;  ///< As typed, for the daemon that `demo` starts.
    std::string script;
    std::string output;
    std::string status;
    std::string plot;
    std::string record;
    std::string time;  ///< Of day, at the start of a render.
    std::string machine;
    std::string sofa;
    std::vector<std::string> speakers;
    std::optional<std::string> device;
    std::optional<int> rate;
    std::optional<std::size_t> buffer_frames;
    Walla walla;
    std::optional<Layout> layout;
    std::optional<double> seconds;
    std::optional<std::uint64_t> seed;
    std::optional<std::uint16_t> port;
    std::optional<std::uint16_t> web_port;
    std::optional<bool> remote;
    bool until_stdin_closes = false;
    bool on_disk = false;
    bool json = false;
};

Exit serve(const Arguments& arguments);
Exit demo(const Arguments& arguments);
Exit render(const Arguments& arguments);
Exit play_speakers(const Arguments& arguments);
Exit check(const Arguments& arguments);
Exit list_devices(const Arguments& arguments);
Exit print_parameters(const Arguments& arguments);
Exit synthesise_bank(const Arguments& arguments);
Exit pack_stems(const Arguments& arguments);
Exit record_walla(const Arguments& arguments);
Exit describe_sounds(const Arguments& arguments);

/// The scene and any others. It reports all that is wrong with them.
/// With a `last_good_folder`, one that is broken gives way to its text from there.
[[nodiscard]] std::optional<std::vector<LoadedScene>> load_scenes(
    const Arguments& arguments, std::uint64_t seed,
    const std::optional<std::filesystem::path>& last_good_folder = {});
/// Prints the failure, if it is one.
Exit finish(const Result<>& result);
void warn(const std::string& warning);
/// Fails if the output, the status file or the plot is one of `in_use`, the scene or the script.
Result<> check_outputs(const Arguments& arguments, std::vector<std::filesystem::path> in_use);
/// Prints them all. True if none is an error.
bool passes(const Diagnostics& diagnostics);

}  // namespace roomtone::cli
