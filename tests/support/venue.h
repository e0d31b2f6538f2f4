#pragma once

#include <thread>

#include "support/daemon.h"
#include "support/sound_server.h"
#include "support/studio.h"

namespace roomtone::test {

/// A real daemon that plays a studio's scene through a sound server, for a game that stands still.
class Venue {
public:
    Venue(const Studio& studio, const SoundServer& server, std::vector<std::string> options = {});

    [[nodiscard]] Daemon& daemon() noexcept { return daemon_; }
    /// As `ctl set` does. It throws if it is refused.
    void set(const std::string& path, const std::string& value) const;

    /// The process that holds the card. It waits until there is one.
    [[nodiscard]] int driver_pid() const;
    /// Returns once the daemon has gone this much further.
    void let_play(double seconds) const;
    /// Returns once the daemon has, or lacks, a device, and any fade is over.
    void await_sound() const;
    void await_silence() const;

private:
    std::vector<std::string> environment_;
    Daemon daemon_;
    std::jthread game_;
};

}  // namespace roomtone::test
