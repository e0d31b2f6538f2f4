#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/dsp/feed_settings.h"
#include "core/model/parameter.h"

namespace roomtone {

/// What belongs to one computer and its room, whatever scene it plays.
struct Machine {
    /// Another file, and where it is named.
    struct Named {
        std::filesystem::path path;
        Place place;
    };

    /// The first plays, and games can switch to the others.
    std::vector<Named> scenes;
    std::string device;
    std::optional<int> rate;
    std::optional<std::size_t> buffer_frames;
    /// With the room's angles, and an LFE if there is a subwoofer.
    std::optional<Layout> layout;
    Named sofa;
    /// For each of the layout's channels, the device's, from 0. Empty for the usual order.
    std::vector<std::size_t> channel_map;
    FeedSettings feed;
    /// Whether there is a table for a speaker or a subwoofer.
    bool sets_speakers = false;
    std::optional<std::uint16_t> port;
    std::optional<std::uint16_t> web_port;
    bool remote = false;
};

namespace machine_keys {

inline constexpr Parameter rate{"rate", Unit::hertz, 8'000, 384'000};
inline constexpr Parameter buffer{"buffer", Unit::number, 16, 8'192};
inline constexpr Parameter port{"port", Unit::number, 0, UINT16_MAX};
inline constexpr Parameter web_port{"web_port", Unit::number, 0, UINT16_MAX};
inline constexpr Parameter volume{"volume_db", Unit::decibels, -80, 12};

// [speaker.NAME]
inline constexpr Parameter channel{"channel", Unit::number, 1, 128};
inline constexpr Parameter angle{"angle", Unit::degrees, -180, 180};
inline constexpr Parameter trim{"trim_db", Unit::decibels, -60, 12};
inline constexpr Parameter delay{"delay", Unit::seconds, 0, 0.1};

// [subwoofer]
inline constexpr Parameter crossover{"crossover_hz", Unit::hertz, 40, 250, {80}};
inline constexpr Parameter bass_gain{"gain_db", Unit::decibels, -60, 12};

}  // namespace machine_keys

}  // namespace roomtone
