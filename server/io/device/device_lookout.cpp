#include "io/device/device_lookout.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <glob.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "io/device/packets.h"

namespace roomtone {
namespace {

constexpr Seconds answering_time{1};

std::string variable(const char* name, const char* otherwise = "") {
    const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return value ? value : otherwise;
}

/// Where libpulse looks.
std::vector<std::string> pulse_sockets() {
    const std::string named = variable("PULSE_SERVER");
    if (named.empty()) {
        return {variable("XDG_RUNTIME_DIR") + "/pulse/native", "/run/pulse/native"};
    }
    return {named.starts_with("unix:") ? named.substr(5) : named};
}

std::vector<std::string> paths_like(const std::string& pattern) {
    glob_t found{};
    glob(pattern.c_str(), 0, nullptr, &found);  // NOLINT(concurrency-mt-unsafe): it expands no tilde.
    const std::span names(found.gl_pathv, found.gl_pathc);
    std::vector<std::string> paths(names.begin(), names.end());
    globfree(&found);
    return paths;
}

/// Text that differs once anything has changed where outputs come from.
std::string signs_of_outputs() {
    std::vector<std::string> files = paths_like("/dev/snd/*");
    files.append_range(pulse_sockets());
    files.insert(files.end(), {variable("XDG_RUNTIME_DIR") + "/pipewire-0", variable("HOME") + "/.asoundrc",
                               "/etc/asound.conf", variable("ALSA_CONFIG_PATH")});
    std::string signs;
    const auto note = [&](const std::string& file, bool with_time) {
        if (struct stat status{}; stat(file.c_str(), &status) == 0) {
            const timespec changed = with_time ? status.st_ctim : timespec{};
            signs += fmt::format("{} {} {}.{}\n", file, status.st_ino, changed.tv_sec, changed.tv_nsec);
        }
    };
    // A card's node is there a moment before udev lets anyone open it, which changes its time.
    for (const std::string& file : files) {
        note(file, true);
    }
    // JACK's servers and clients. Merely listing the outputs touches these.
    for (const std::string& file : paths_like("/dev/shm/jack_*")) {
        note(file, false);
    }
    for (const std::string& file : paths_like("/proc/asound/card*/pcm*p/sub*/status")) {
        std::string state;
        std::ifstream(file) >> state;
        signs += state == "closed" ? '-' : '+';
    }
    return signs;
}

}  // namespace

/// A server's socket. A server that runs hangs up on a caller who has nothing to say, whatever its protocol.
class DeviceLookout::Door {
public:
    Door(std::string_view server, std::string path, std::string detour)
        : server_(server), path_(std::move(path)), detour_(std::move(detour)) {}
    ~Door() { leave(); }
    Door(const Door&) = delete;
    Door& operator=(const Door&) = delete;

    [[nodiscard]] const std::string& server() const noexcept { return server_; }
    /// A setting for the environment, which leads the server's library nowhere.
    [[nodiscard]] const std::string& detour() const noexcept { return detour_; }

    void knock(Seconds now) {
        if (!is_unanswered()) {
            knocked_at_ = now;
            call();
        }
    }

    [[nodiscard]] bool is_frozen(Seconds now) {
        return is_unanswered() && now - *knocked_at_ >= answering_time;
    }

private:
    bool is_unanswered() {
        if (knocked_at_ && socket_ < 0) {
            call();
        } else if (knocked_at_ && packets::wait_for(socket_, POLLIN, {})) {
            leave();
            knocked_at_.reset();
        }
        return knocked_at_.has_value();
    }

    void call() {
        sockaddr_un address{.sun_family = AF_UNIX};
        path_.copy(address.sun_path, sizeof address.sun_path - 1);
        socket_ = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (socket_ >= 0 &&
            connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
            shutdown(socket_, SHUT_WR);
            return;
        }
        // A frozen server's queue fills up. Any other failure means that there is no server.
        if (errno != EAGAIN) {
            knocked_at_.reset();
        }
        leave();
    }

    void leave() noexcept {
        if (socket_ >= 0) {
            close(std::exchange(socket_, -1));
        }
    }

    std::string server_;
    std::string path_;
    std::string detour_;
    int socket_ = -1;
    std::optional<Seconds> knocked_at_;
};

DeviceLookout::DeviceLookout() {
    for (const std::string& path : pulse_sockets()) {
        doors_.emplace_back(pulse_audio, path, "PULSE_SERVER=unix:/dev/null");
    }
    doors_.emplace_back(
        "JACK", fmt::format("/dev/shm/jack_{}_{}_0", variable("JACK_DEFAULT_SERVER", "default"), getuid()),
        "JACK_DEFAULT_SERVER=no-such-server");
}

DeviceLookout::~DeviceLookout() = default;

void DeviceLookout::knock(Seconds now) {
    for (Door& door : doors_) {
        door.knock(now);
    }
}

std::vector<std::string> DeviceLookout::frozen(Seconds now) {
    std::vector<std::string> names;
    for (Door& door : doors_) {
        if (door.is_frozen(now)) {
            names.push_back(door.server());
        }
    }
    return names;
}

std::vector<std::string> DeviceLookout::environment(Seconds now) {
    std::vector<std::string> settings;
    for (char* const* setting = environ; *setting; ++setting) {
        settings.emplace_back(*setting);
    }
    for (Door& door : doors_) {
        if (door.is_frozen(now)) {
            const std::string name = door.detour().substr(0, door.detour().find('=') + 1);
            std::erase_if(settings, [&](const std::string& each) { return each.starts_with(name); });
            settings.push_back(door.detour());
        }
    }
    return settings;
}

bool DeviceLookout::has_news(Seconds now) {
    const std::string signs = fmt::format("{}{}", signs_of_outputs(), fmt::join(frozen(now), ""));
    // What passes at once is another daemon's attempt, and two would keep each other busy.
    const bool has_lasted = std::exchange(last_signs_, signs) == signs;
    return has_lasted && std::exchange(known_signs_, signs) != signs;
}

}  // namespace roomtone
