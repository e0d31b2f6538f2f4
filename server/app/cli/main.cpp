#include <algorithm>
#include <iostream>

// GCC cannot always see that CLI11 has counted the values before it reads a pair.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <CLI/CLI.hpp>
#pragma GCC diagnostic pop

#include "app/cli/ctl.h"
#include "app/cli/init.h"
#include "app/cli/man_page.h"
#include "app/cli/process.h"
#include "bank/pack.h"
#include "core/base/limits.h"
#include "core/model/axes.h"
#include "io/config/machine.h"
#include "io/device/driver_main.h"

namespace roomtone::cli {
namespace {

/// Fills in the arguments and picks the command.
class Parser {
public:
    Parser() {
        app_.set_version_flag("--version", "roomtone " ROOMTONE_VERSION);
        app_.require_subcommand(1);
        add_init();
        add_serve_options(add(app_, "serve", "Play a scene for the games that connect", serve));
        add_demo();
        add_render();
        add_check();
        add_speakers();
        add_ctl(app_, command_);
        add_bank();
        add(app_, "devices", "List the outputs that --device can name", list_devices);
        add(app_, "parameters", "List every numeric key of a scene, in Markdown", print_parameters);
        add_man_page();
    }

    Exit run(int count, char** words) {
        app_.failure_message([](const CLI::App* app, const CLI::Error& error) {
            const bool needs_command = std::string_view(error.what()).starts_with("A subcommand");
            return needs_command ? app->help() : CLI::FailureMessage::simple(app, error);
        });
        try {
            app_.parse(count, words);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? Exit::done : Exit::bad_usage;
        }
        return command_();
    }

private:
    using Command = Exit (*)(const Arguments&);

    CLI::App& add(CLI::App& parent, const char* name, const char* help, Command command) {
        return *parent.add_subcommand(name, help)->callback([this, command] {
            command_ = [this, command] { return command(arguments_); };
        });
    }

    void add_machine_option(CLI::App& command) {
        // A script's unset variable must not play on the default speakers at full volume.
        command.add_option("--machine", arguments_.machine, "A machine file. Other options win over it")
            ->type_name("FILE")
            ->check([](const std::string& file) { return std::string(file.empty() ? "is empty" : ""); });
    }

    void add_speaker_options(CLI::App& command) {
        std::vector<std::string> names(named_layouts().size());
        std::ranges::transform(named_layouts(), names.begin(),
                               [](const Layout& layout) { return std::string(layout.name); });
        const auto choose = [this](const std::string& name) {
            arguments_.layout = *std::ranges::find(named_layouts(), name, &Layout::name);
        };
        add_machine_option(command);
        command
            .add_option_function<std::string>("--layout", choose,
                                              "The speakers. Default: quad, where the device has it")
            ->check(CLI::IsMember(names));
        command.add_option("--sofa", arguments_.sofa, "The head for binaural. Default: libmysofa's KEMAR")
            ->type_name("FILE");
    }

    void add_device_options(CLI::App& command) {
        const auto within = [](const Parameter& key) {
            return CLI::Range(static_cast<int>(key.min), static_cast<int>(key.max));
        };
        command.add_option("--device", arguments_.device,
                           "An output's name, or part of it, or null. Default: the system's");
        command
            .add_option("--rate", arguments_.rate, "The device's, in Hz. Default: 48000, where it has that")
            ->check(within(machine_keys::rate));
        command.add_option("--buffer", arguments_.buffer_frames, "The device's, in frames")
            ->check(within(machine_keys::buffer));
    }

    void add_playing_options(CLI::App& command) {
        command.add_option("scene", arguments_.file, "A scene, in TOML");
        add_speaker_options(command);
        command
            .add_option("--scene", arguments_.more_scenes,
                        "Another that games can switch to, by its file's name without .toml, or by NAME")
            ->type_name("[NAME=]FILE")
            ->allow_extra_args(false);
        command.add_option("--seed", arguments_.seed,
                           "Fixes every random choice. Default: 0 for render, new each run for serve");
    }

    void add_seconds(CLI::App& command, const char* help, Seconds least = {}) {
        const auto set_seconds = [this, least = least.count()](double seconds) {
            // Written so that NaN fails too.
            if (const bool in_range = seconds > 0 && seconds >= least && seconds <= limits::script_seconds;
                !in_range) {
                throw CLI::ValidationError(
                    "--seconds", fmt::format("must be {} {} and at most {}", least > 0 ? "at least" : "above",
                                             least, limits::script_seconds));
            }
            arguments_.seconds = seconds;
        };
        command.add_option_function<double>("--seconds", set_seconds, help);
    }

    void add_serve_options(CLI::App& command) {
        add_playing_options(command);
        add_device_options(command);
        command.add_option("--port", arguments_.port,
                           "For UDP and TCP. 0 takes any that is free. Default: 7460");
        command.add_option("--web-port", arguments_.web_port,
                           "For HTTP and WebSockets. 0 takes any that is free. Default: 7461 if it is free");
        // Bound to the optional itself, CLI11 would set it to false when the flag is absent.
        command.add_flag_function(
            "--remote", [this](std::int64_t count) { arguments_.remote = count > 0; },
            "Let in other hosts that have a token; see `roomtone ctl pair`. Default: loopback only");
        command.add_option("--record", arguments_.record,
                           "Keep the whole run in this file, for `roomtone render`");
        command.add_flag("--until-stdin-closes", arguments_.until_stdin_closes,
                         "Stop when standard input ends, and so with the game that holds its pipe");
    }

    void add_init() {
        std::vector<std::string> names(all_axes.size());
        std::ranges::transform(all_axes, names.begin(),
                               [](const Axes& axes) { return std::string(axes.name); });
        CLI::App& command = *app_.add_subcommand("init", "Make a first scene, of your sounds or of new ones");
        command.add_option("folder", init_.folder, "Where it goes. Default: here");
        command
            .add_option("--sounds", init_.sounds,
                        "Where your sounds are. Default: in that folder, if it has any")
            ->check(CLI::ExistingDirectory);
        command.add_option("--axes", init_.axes, "The game's axes and unit. Default: z-up")
            ->check(CLI::IsMember(names));
        command.callback([this] { command_ = [this] { return init(init_); }; });
    }

    void add_demo() {
        CLI::App& command = *app_.add_subcommand("demo", "Play a tour of the demo city");
        add_serve_options(command);
        for (const char* const left_to_the_game : {"scene", "--until-stdin-closes"}) {
            command.remove_option(command.get_option(left_to_the_game));
        }
        std::vector<CLI::Option*> passed_on = command.get_options();
        std::erase(passed_on, command.get_option("--port"));
        add_seconds(command, "Stop after this long");
        command.callback([this, passed_on] {
            for (const CLI::Option* option : passed_on) {
                for (const std::string& value : option->results()) {
                    arguments_.serve_options.push_back(option->get_name() + '=' + value);
                }
            }
            command_ = [this] { return demo(arguments_); };
        });
    }

    void add_render() {
        CLI::App& command =
            add(app_, "render", "Play a walk, a script or a recording into a WAV file", render);
        add_playing_options(command);
        command.get_option("scene")->required();
        command.add_option(
            "script", arguments_.script,
            "A walk in TOML, a script in JSON, or a recording. Default: the scene plays alone");
        command.add_option("--time", arguments_.time,
                           "What the scene's clock shows at the start. Default: Mon 12:00");
        command.add_flag(
            "--on-disk", arguments_.on_disk,
            "Play a recording against the scene as it is now, without the run's reloads and tweaks");
        command.add_option("-o,--output", arguments_.output, "32-bit float at 48 kHz")->required();
        add_seconds(command, "Default: until 3 s after the script's last line, or the recording's end");
        command.add_option("--status", arguments_.status,
                           "Also write the status as JSON, ten lines a second");
        command.add_option("--plot", arguments_.plot, "Also draw the signals and gains over time, as SVG");
    }

    void add_check() {
        CLI::App& command =
            add(app_, "check", "Report everything that is wrong with a file, and those it names", check);
        command.add_option(
            "file", arguments_.file,
            "A scene or a machine file; or one of Source's mixer files, soundscape files or manifests");
        add_machine_option(command);
        command.add_option("--game", arguments_.script,
                           "A walk, script or recording, to find the signals that the game never sets");
        command.add_flag("--json", arguments_.json, "Print counts and diagnostics as JSON");
    }

    void add_speakers() {
        CLI::App& command =
            add(app_, "speakers", "Play a quiet noise on each speaker in turn, and name it", play_speakers);
        command.add_option("names", arguments_.speakers,
                           "Such as rear_left. Default: all of them, clockwise");
        add_speaker_options(command);
        add_device_options(command);
        add_seconds(command, "For each. Default: 2", Seconds{0.1});
    }

    void add_walla(CLI::App& command) {
        Walla& walla = arguments_.walla;
        const auto set_channels = [this](std::size_t count) {
            arguments_.layout = *std::ranges::find(all_layouts, count, &Layout::speakers);
        };
        command.add_option("folder", arguments_.file, "Of clips")->required();
        command.add_option("-o,--output", arguments_.output, "32-bit float WAV at 48 kHz")->required();
        add_seconds(command, "Default: 30", bank::shortest_pack);
        command.add_option_function<std::size_t>("--channels", set_channels, "Default: 2")
            ->check(CLI::IsMember({1, 2, 4}));
        command.add_option("--gap", walla.gap, "Seconds from one call to the next. Default: 0.05 0.3")
            ->check(CLI::Range(0.002, 600.0));
        command.add_option("--pitch", walla.pitch, "Ratios. Default: 0.9 1.1")->check(CLI::Range(0.4, 2.5));
        command.add_option("--volume", walla.volume, "In dB. Default: -12 -3")
            ->check(CLI::Range(-60.0, 20.0));
        command.add_option("--lowpass", walla.lowpass, "In Hz. Default: none")
            ->check(CLI::Range(10.0, 24'000.0));
        command.add_option("--highpass", walla.highpass, "In Hz. Default: none")
            ->check(CLI::Range(10.0, 20'000.0));
        command.add_option("--bell", walla.bells, "Hz and dB, an octave or so wide. It may be given again")
            ->allow_extra_args(false)
            ->check(CLI::Range(10.0, 20'000.0).application_index(0))
            ->check(CLI::Range(-24.0, 24.0).application_index(1));
        command.add_option("--reverb", walla.reverb, "Its decay in seconds. Default: none")
            ->check(CLI::Range(0.1, 30.0));
        command.add_option("--reverb-db", walla.reverb_db, "Its level. Default: -6")
            ->check(CLI::Range(-60.0, 20.0));
        command.add_option("--seed", arguments_.seed, "Gives another take. Default: 0");
    }

    void add_bank() {
        CLI::App& bank = *app_.add_subcommand("bank", "Make and measure sound banks")->require_subcommand(1);
        CLI::App& synth = add(bank, "synth", "Synthesise the files of a recipe", synthesise_bank);
        synth.add_option("recipe", arguments_.file, "A recipe, in TOML")->required();
        synth.add_option("-o,--output", arguments_.output,
                         "A folder. Default: the recipe's name without .toml");

        CLI::App& pack = add(bank, "pack", "Interleave stems into one seamless loop", pack_stems);
        pack.add_option("stems", arguments_.sounds, "Sound files of any rate and length")->required();
        pack.add_option("-o,--output", arguments_.output, "32-bit float WAV at 48 kHz")->required();
        add_seconds(pack, "Default: as long as the longest stem", bank::shortest_pack);

        add_walla(add(bank, "walla", "Record a crowd from a folder of single voices", record_walla));
        add(bank, "info", "Measure the loudness, peak and seam of sounds", describe_sounds)
            .add_option("sounds", arguments_.sounds, "Sound files, or folders of them")
            ->required();
    }

    void add_man_page() {
        app_.add_subcommand("man-page", "Print the man page, in roff")->callback([this] {
            command_ = [this] {
                std::cout << man_page(app_);
                return Exit::done;
            };
        });
    }

    CLI::App app_{"Roomtone: a real-time ambience server for games", "roomtone"};
    Arguments arguments_;
    InitOptions init_;
    std::function<Exit()> command_;
};

}  // namespace
}  // namespace roomtone::cli

int main(int argc, char** argv) {
    using roomtone::cli::Exit;
    try {
        if (argc == 2 && argv[1] == roomtone::driver_argument) {
            roomtone::run_driver();
        }
        roomtone::cli::prepare_process();
        return static_cast<int>(roomtone::cli::Parser().run(argc, argv));
    } catch (const std::exception& error) {
        std::cerr << "roomtone: error: " << error.what() << '\n';
        return static_cast<int>(Exit::failed);
    }
}
