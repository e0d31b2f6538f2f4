#pragma once

#include <optional>

namespace roomtone {

/// If that ALSA device is PulseAudio's plugin, the channels of the sink behind it. The plugin claims 32
/// whatever the sink has, and PulseAudio would play quad's rears 20 dB down on two speakers.
/// It waits for the server, so it is for the driver's process. Linux only.
[[nodiscard]] std::optional<int> pulse_sink_channels(const char* alsa_name);

}  // namespace roomtone
