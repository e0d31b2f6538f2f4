#pragma once

#include "io/device/device_lookout.h"
#include "io/device/driver.h"

namespace roomtone {

/// PortAudio, in a second run of this program. Once a sound server has died or frozen, the calls that
/// would close its stream hang for good, and some configurations of ALSA make it abort. A process can be
/// killed and started again, which also lists the outputs anew and keeps ALSA's chatter out of the log.
class DriverProcess final : public Driver {
public:
    DriverProcess() = default;
    ~DriverProcess() override { dismiss(); }

    [[nodiscard]] Seconds now() const override;
    Result<> launch() override;
    void dismiss() override;
    [[nodiscard]] std::optional<Notice> wait(Seconds until) override;
    [[nodiscard]] std::vector<std::string> frozen_servers() const override { return frozen_servers_; }
    [[nodiscard]] bool has_news() override { return lookout_.has_news(now()); }
    void order(const Order& order) override;
    void feed(const Block& block) override;
    bool ask_for_real_time() override;

private:
    Result<> spawn();
    /// Whether the process ends within that time, or there is none.
    bool reap(Seconds time);

    DeviceLookout lookout_;
    std::vector<std::string> frozen_servers_;
    int socket_ = -1;
    int pid_ = 0;
    bool has_listed_ = false;
};

}  // namespace roomtone
