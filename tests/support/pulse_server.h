#pragma once

#include "support/sound_server.h"

namespace roomtone::test {

/// PulseAudio with a null sink, reached through ALSA's plugin.
class PulseServer final : public SoundServer {
public:
    explicit PulseServer(const Format& format = {});

    [[nodiscard]] static bool skip_if_absent();

    [[nodiscard]] std::string device() const override { return "room"; }
    void start(const Format& format) override;
    [[nodiscard]] Recording capture(int seconds) const override;
};

}  // namespace roomtone::test
