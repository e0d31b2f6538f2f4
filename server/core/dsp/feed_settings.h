#pragma once

#include <array>
#include <optional>

#include "core/dsp/layout.h"

namespace roomtone {

/// What a room's speakers need done to the engine's output. The defaults change no sample.
struct FeedSettings {
    struct Alignment {
        Decibels trim;
        Seconds delay{};
    };

    struct Subwoofer {
        Hertz crossover;
        /// Of the bass that it is given from the other speakers.
        Decibels gain;
        /// Whether that bass is taken out of them.
        bool high_pass = true;
    };

    Decibels volume;
    /// In the order of the layout's channels.
    std::array<Alignment, max_speakers> speakers{};
    /// The layout must have an LFE for it.
    std::optional<Subwoofer> subwoofer;
};

/// What files and messages call each Role.
inline constexpr std::array<std::string_view, max_speakers> role_names{
    "front_left", "front_right", "centre", "lfe", "rear_left", "rear_right", "side_left", "side_right"};

[[nodiscard]] constexpr std::string_view name_of(Role role) noexcept {
    return role_names[static_cast<std::size_t>(role)];
}

[[nodiscard]] std::optional<std::size_t> channel_of(Role role, const Layout& layout) noexcept;

/// One of `all_layouts`, with an LFE where a WAV file has it: quad becomes 4.1.
[[nodiscard]] Layout with_lfe(Layout layout);

/// Every layout that a user can ask for. Binaural has no head yet.
[[nodiscard]] std::span<const Layout> named_layouts();

[[nodiscard]] inline bool is_binaural(const Layout& layout) noexcept {
    return layout.name == binaural_layout(nullptr).name;
}

}  // namespace roomtone
