#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/dsp/layout.h"

/// What PortAudio does not tell of a sound card. It is for the driver's process. Linux only.
namespace roomtone {

/// What each channel of a bare device, such as "hw:1,0", is wired to when that many are open. Empty if
/// the card does not say, or takes ALSA's usual order.
[[nodiscard]] std::vector<std::optional<Role>> wiring_of_card(const std::string& device,
                                                              std::size_t channels);

/// A line for the log if the card's own mixer turns it down or off, or else nothing.
[[nodiscard]] std::string remark_on_mixer(int card);

}  // namespace roomtone
