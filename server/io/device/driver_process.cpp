// Linux only.
#include "io/device/driver_process.h"

#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/device/driver_main.h"
#include "io/device/packets.h"
#include "io/device/real_time.h"

namespace roomtone {
namespace {

constexpr Seconds dying_time{0.1};
constexpr Seconds listing_patience{0.1};

/// Gives an `errno`, or zero.
int spawn_driver(int socket, std::vector<std::string> environment, int& pid) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, packets::driver_socket);
    // ALSA and JACK print about ninety lines on devices that are merely absent.
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&files, standard, "/dev/null", O_RDWR, 0);
    }
    // It must not hold the daemon's ports open.
    posix_spawn_file_actions_addclosefrom_np(&files, packets::driver_socket + 1);

    // Ctrl-C and systemd signal both processes, and this one has the fade-out to play.
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        sigaddset(&blocked, signal);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    std::string name = "roomtone";
    std::string argument(driver_argument);
    const std::array<char*, 3> words{name.data(), argument.data(), nullptr};
    std::vector<char*> settings(environment.size() + 1);
    std::ranges::transform(environment, settings.begin(), [](std::string& each) { return each.data(); });
    // This is still the same program after an upgrade has replaced its file.
    const int error = posix_spawn(&pid, "/proc/self/exe", &files, &attributes, words.data(), settings.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

Seconds DriverProcess::now() const {
    return std::chrono::steady_clock::now().time_since_epoch();
}

Result<> DriverProcess::launch() {
    lookout_.knock(now());
    return spawn();
}

Result<> DriverProcess::spawn() {
    const Seconds time = now();
    frozen_servers_ = lookout_.frozen(time);
    has_listed_ = false;
    if (!reap({})) {
        return failure("the sound card's kernel driver is stuck");
    }
    std::array<int, 2> ends{};
    int error = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
        socket_ = ends[0];
        error = spawn_driver(ends[1], lookout_.environment(time), pid_);
        close(ends[1]);
    }
    if (error != 0) {
        return failure("cannot start the audio driver's process: {}", std::generic_category().message(error));
    }
    return {};
}

void DriverProcess::dismiss() {
    if (socket_ >= 0) {
        close(std::exchange(socket_, -1));
    }
    if (!reap(driver_closing_time)) {
        kill(pid_, SIGKILL);
        reap(dying_time);
    }
}

bool DriverProcess::reap(Seconds time) {
    for (const Seconds until = now() + time; pid_ != 0 && waitpid(pid_, nullptr, WNOHANG) == 0;) {
        if (now() >= until) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    pid_ = 0;
    return true;
}

std::optional<Notice> DriverProcess::wait(Seconds until) {
    const bool is_listing = socket_ >= 0 && !has_listed_;
    const Seconds time = is_listing ? std::min(until - now(), listing_patience) : until - now();
    if (packets::wait_for(socket_, POLLIN, time)) {
        // Its first word comes only once every server has answered.
        has_listed_ = true;
        Notice notice;
        return packets::receive(socket_, notice)
                   ? notice
                   : notice::Failed{notice::Text("PortAudio crashed, or was killed")};
    }
    if (is_listing && lookout_.frozen(now()).size() > frozen_servers_.size()) {
        dismiss();
        if (const auto spawned = spawn(); !spawned) {
            return notice::Failed{notice::Text(spawned.error())};
        }
    }
    return std::nullopt;
}

void DriverProcess::order(const Order& order) {
    packets::send(socket_, order);
}

void DriverProcess::feed(const Block& block) {
    packets::send(socket_, block);
}

bool DriverProcess::ask_for_real_time() {
    return make_thread_real_time(0);
}

}  // namespace roomtone
