#pragma once

#include <filesystem>
#include <functional>

#include "app/offline/player.h"
#include "core/dsp/feed_settings.h"

namespace roomtone {

struct RenderJob {
    std::filesystem::path audio;
    /// Gets a line of JSON for each tenth of a second. Empty for none.
    std::filesystem::path status;
    /// Gets signals and gains over time, as SVG. Empty for none.
    std::filesystem::path plot;
    Seconds length{};
    FeedSettings feed;
    /// May change each block before it is written.
    std::function<void(Block&)> shape = [](Block&) {};
    /// Asked often. If it says yes, the render fails.
    std::function<bool()> interrupted;
    /// Called once the files are written, if every sample was zero.
    std::function<void()> on_silence = [] {};
};

/// If it fails, no file is made, and any that was there already is as it was.
Result<> render_to_files(Player& player, const RenderJob& job);

}  // namespace roomtone
