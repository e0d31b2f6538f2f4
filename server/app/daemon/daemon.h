#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/load/scene_loader.h"
#include "core/dsp/feed_settings.h"
#include "io/device/device.h"
#include "io/net/server.h"

namespace roomtone {

struct ServeOptions {
    DeviceSettings device;
    FeedSettings feed;
    std::uint16_t port = default_port;
    /// With none, the usual one if it is free.
    std::optional<std::uint16_t> web_port;
    std::uint64_t seed = 0;
    /// A file for the whole run's recording. Empty for none.
    std::filesystem::path record;
    /// Whether other hosts may connect, with a token.
    bool remote = false;
    std::optional<std::filesystem::path> last_good_folder;
};

[[nodiscard]] std::string local_panel_link(std::uint32_t web_port, const std::string& token);

/// Plays the scenes for whichever game connects, until a signal asks it to stop.
Result<> serve(std::vector<LoadedScene> scenes, const ServeOptions& options);

}  // namespace roomtone
