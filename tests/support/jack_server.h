#pragma once

#include "support/sound_server.h"

namespace roomtone::test {

/// Clocked by JACK's dummy driver.
class JackServer final : public SoundServer {
public:
    explicit JackServer(int period = 256) : JackServer(Format{}, period) {}
    explicit JackServer(const Format& format, int period = 256);

    [[nodiscard]] static bool skip_if_absent();

    [[nodiscard]] std::string device() const override { return "JACK"; }
    void start(const Format& format) override;
    /// The daemon must play on every output.
    [[nodiscard]] Recording capture(int seconds) const override;

private:
    int period_;
};

}  // namespace roomtone::test
