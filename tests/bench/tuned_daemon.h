#pragma once

#include "bench/timing.h"
#include "support/daemon.h"
#include "support/script.h"
#include "support/sound_server.h"

namespace roomtone::test::bench {

/// A daemon that keeps its token and its tweaks in `home`, away from the user's.
class TunedDaemon : public Daemon {
public:
    /// With no server it plays on the null device.
    TunedDaemon(const std::string& scene, const Folder& home, const SoundServer* server = nullptr)
        : Daemon(scene, {"--device", server ? server->device() : "null"}, environment_in(home, server)),
          environment_(environment_in(home, server)),
          token_(naming("token", contents_of(home / "roomtone/token").substr(0, 48))) {}

    /// A whole message, with an id and the token.
    [[nodiscard]] std::string request(std::string_view body) const {
        return fmt::format(R"({{"id": 1, {}, {}}})", token_, body);
    }

    Answer ask(auto& link, std::string_view body) const {
        Answer answer = link.ask(request(body));
        require(answer.error.empty(), answer.error);
        return answer;
    }

    [[nodiscard]] Command ctl(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"ctl", "--port", std::to_string(port())});
        return {.arguments = std::move(arguments), .environment = environment_};
    }

private:
    static std::vector<std::string> environment_in(const Folder& home, const SoundServer* server) {
        std::vector<std::string> entries = server ? server->environment() : std::vector<std::string>{};
        entries.push_back("XDG_RUNTIME_DIR=" + home.path().string());
        entries.push_back("XDG_STATE_HOME=" + home.path().string());
        return entries;
    }

    std::vector<std::string> environment_;
    std::string token_;
};

/// Sends snapshots until the engine has made this much audio, and is playing.
inline void play_until(const Daemon& daemon, double seconds) {
    Link game(daemon);
    require(eventually([&] {
                game.send_message(snapshot());
                const Reading status = game.ask(R"({"status": {}})").status;
                return status.state == "playing" && status.time >= seconds;
            }),
            "the daemon does not play");
}

}  // namespace roomtone::test::bench
