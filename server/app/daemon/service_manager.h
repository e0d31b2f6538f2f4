#pragma once

#include <cstdint>
#include <string>

#include "core/base/units.h"

namespace roomtone {

/// Keeps systemd informed. Where that did not start the daemon, it does nothing.
class ServiceManager {
public:
    ServiceManager();

    /// Call it often, on the control thread. The daemon is ready once it has made a block, and the watchdog
    /// is fed only while it makes more.
    void tick(Seconds now, std::uint64_t blocks, const std::string& status);
    static void stopping();

private:
    Seconds feed_every_{};  ///< Zero for no watchdog.
    Seconds fed_at_{};
    std::uint64_t blocks_ = 0;
    std::string status_;
};

}  // namespace roomtone
