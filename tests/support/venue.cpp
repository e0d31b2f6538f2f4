#include "support/venue.h"

#include <stdexcept>

#include <fmt/core.h>

#include "support/project.h"

namespace roomtone::test {
namespace {

std::vector<std::string> on_device(std::vector<std::string> options, const SoundServer& server) {
    options.insert(options.end(), {"--device", server.device()});
    return options;
}

void await(const std::function<bool()>& condition, const Process& daemon) {
    if (!eventually(condition)) {
        throw std::runtime_error("the daemon never got there: " + daemon.err());
    }
}

void stand_still(const std::stop_token& stop, const Daemon& daemon) {
    for (Link link(daemon); !stop.stop_requested();
         std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        try {
            link.send_datagram(encode(snapshot()));
        } catch (const std::system_error&) {
            return;  // The daemon has stopped.
        }
    }
}

}  // namespace

Venue::Venue(const Studio& studio, const SoundServer& server, std::vector<std::string> options)
    : environment_(server.environment()),
      daemon_(studio.scene(), on_device(std::move(options), server), environment_),
      game_(stand_still, std::cref(daemon_)) {}

void Venue::set(const std::string& path, const std::string& value) const {
    const Outcome outcome =
        run({built("roomtone"), "ctl", "--port", std::to_string(daemon_.port()), "set", path, value},
            environment_);
    if (outcome.status != 0) {
        throw std::runtime_error(outcome.err);
    }
}

int Venue::driver_pid() const {
    std::string children;
    await(
        [&] {
            for (const auto& thread :
                 std::filesystem::directory_iterator(fmt::format("/proc/{}/task", daemon_.pid()))) {
                children += contents_of(thread.path() / "children");
            }
            return !children.empty();
        },
        daemon_);
    return std::stoi(children);
}

void Venue::let_play(double seconds) const {
    const double until = daemon_.status().time + seconds;
    await([&] { return daemon_.status().time > until; }, daemon_);
}

void Venue::await_sound() const {
    await(
        [&] {
            const Reading status = daemon_.status();
            return status.state == "playing" && status.device.ends_with(')');
        },
        daemon_);
    let_play(0.5);
}

void Venue::await_silence() const {
    await([&] { return !daemon_.status().device.ends_with(')'); }, daemon_);
}

}  // namespace roomtone::test
