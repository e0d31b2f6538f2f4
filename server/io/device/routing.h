#pragma once

#include "io/device/device.h"
#include "io/device/outputs.h"

namespace roomtone {

/// How the engine's channels reach a card's.
struct Routing {
    /// The engine's.
    std::size_t sources = 0;
    /// Fewer than `sources` if the card is too small for the layout.
    std::size_t speakers = 0;
    /// For each speaker, its gain from each source.
    std::array<std::array<float, max_speakers>, max_speakers> fold{};
    /// For each speaker, the card's channel.
    std::array<std::size_t, max_speakers> places{};
    /// How many of the card's to open.
    std::size_t channels = 0;
    /// For each speaker, what it is.
    std::array<Role, max_speakers> roles{};
    /// Whether `places` are the user's own.
    bool is_mapped = false;
};

/// The layout that the settings state or imply, if any. It fails if no card could meet them.
[[nodiscard]] Result<std::optional<Layout>> settled_layout(const DeviceSettings& settings);

/// How many of its channels to count on, where the user has not said what the speakers are.
[[nodiscard]] std::size_t sure_channels(const Output& output);

/// `layout` if the output has room for it, or else the largest that fits.
[[nodiscard]] Layout fitting_layout(const Layout& layout, const Output& output);

/// A channel map that reaches past the output's channels is left out.
[[nodiscard]] Routing route(const Layout& layout, std::span<const std::size_t> channel_map,
                            const Output& output);

/// For a card that says what each of its channels is wired to. Nothing changes if the user has placed the
/// speakers, or the card lacks one.
[[nodiscard]] Routing rewired(Routing routing, std::span<const std::optional<Role>> wiring);

[[nodiscard]] bool fits(std::span<const std::size_t> channel_map, const Output& output);

}  // namespace roomtone
