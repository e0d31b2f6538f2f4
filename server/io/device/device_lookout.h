#pragma once

#include <list>
#include <string>
#include <vector>

#include "core/base/units.h"

namespace roomtone {

inline constexpr std::string_view pulse_audio = "PulseAudio";

/// Watches the sound system from outside, at almost no cost and with no call that can wait. Asking
/// PortAudio costs 50 ms of a core, and hangs if any one sound server is frozen. Linux only.
class DeviceLookout {
public:
    DeviceLookout();
    ~DeviceLookout();
    DeviceLookout(const DeviceLookout&) = delete;
    DeviceLookout& operator=(const DeviceLookout&) = delete;

    /// Calls on each sound server that runs. One that does not answer within a second is frozen.
    void knock(Seconds now);
    /// The names of those that have still not answered.
    [[nodiscard]] std::vector<std::string> frozen(Seconds now);
    /// This process's environment, but with no way to the frozen servers.
    [[nodiscard]] std::vector<std::string> environment(Seconds now);

    /// Whether an output may have come since this was last true: a card, a server or ALSA's configuration
    /// has changed, a card has been let go, or a server has thawed. A change must last for two calls.
    [[nodiscard]] bool has_news(Seconds now);

private:
    class Door;

    std::list<Door> doors_;
    std::string last_signs_;
    std::string known_signs_;
};

}  // namespace roomtone
