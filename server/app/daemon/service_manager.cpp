#include "app/daemon/service_manager.h"

#include <utility>

#include <systemd/sd-daemon.h>

#include "core/base/text.h"

namespace roomtone {

ServiceManager::ServiceManager() {
    if (std::uint64_t microseconds = 0; sd_watchdog_enabled(0, &microseconds) > 0) {
        feed_every_ = std::chrono::microseconds(microseconds) / 4;
    }
}

void ServiceManager::tick(Seconds now, std::uint64_t blocks, const std::string& status) {
    if (status != status_) {
        status_ = status;
        // A line break in a device's name would begin another command.
        sd_notify(0, ("STATUS=" + printable(status)).c_str());
    }
    const std::uint64_t before = std::exchange(blocks_, blocks);
    if (blocks == before) {
        return;
    }
    if (before == 0) {
        sd_notify(0, "READY=1");
    }
    if (feed_every_ > Seconds{} && now - fed_at_ >= feed_every_) {
        fed_at_ = now;
        sd_notify(0, "WATCHDOG=1");
    }
}

void ServiceManager::stopping() {
    sd_notify(0, "STOPPING=1");
}

}  // namespace roomtone
