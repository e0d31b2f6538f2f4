#include "app/cli/machine_options.h"
#include "app/cli/process.h"
#include "core/base/text.h"

namespace roomtone::cli {
namespace {

/// The game would take whatever has the port for its daemon, and play to the wrong scene or to nobody.
Result<std::uint16_t> free_port(std::uint16_t wanted) {
    const auto server = Server::listen(wanted);
    if (!server) {
        return failure("{}; choose another with --port, or --port 0 for any that is free", server.error());
    }
    return (*server)->port();
}

}  // namespace

Exit demo(const Arguments& arguments) {
    const std::filesystem::path daemon = own_program();
    const std::filesystem::path data = daemon.parent_path().parent_path() / "share/roomtone";
    const std::string scene = weakly_canonical(data / "config/city.toml");
    if (!std::filesystem::exists(scene)) {
        return finish(failure("the demo's scene is missing: there is no {}", in_quotes(scene)));
    }
    // Without this, each of its sounds would be an error of its own.
    if (const auto bank = weakly_canonical(data / "soundbanks/city"); !std::filesystem::exists(bank)) {
        return finish(failure("the demo's sounds are missing; make them with: roomtone bank synth {}",
                              in_quotes(bank.string() + ".toml")));
    }
    const auto port = port_of(arguments.port, arguments.machine).and_then(free_port);
    if (!port) {
        return finish(failure("{}", port.error()));
    }

    std::vector<std::string> game{daemon.parent_path() / "roomtone-sim",
                                  "--daemon",
                                  daemon,
                                  "--serve",
                                  scene,
                                  "--port",
                                  std::to_string(*port)};
    if (arguments.seconds) {
        game.push_back(fmt::format("--seconds={}", *arguments.seconds));
    }
    game.emplace_back("--");
    game.append_range(arguments.serve_options);
    // With no process in between, whatever ends this one ends the game, and so its daemon.
    return finish(become(std::move(game)));
}

}  // namespace roomtone::cli
