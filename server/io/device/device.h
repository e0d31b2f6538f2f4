#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/dsp/block_adapter.h"
#include "core/dsp/layout.h"

namespace roomtone {

/// Keeps time and plays nothing.
inline constexpr std::string_view null_device_name = "null";

struct DeviceSettings {
    static constexpr int lowest_rate = 8'000;
    static constexpr int highest_rate = 384'000;
    static constexpr std::size_t least_buffer_frames = 16;
    static constexpr std::size_t most_buffer_frames = 8'192;
    static constexpr std::size_t most_channels = 128;

    /// An output's name, or part of it or of its host API's. Empty for the system's default.
    std::string name;
    /// With none: the one that fits the channel map, or else quad, or the best that the device has.
    std::optional<Layout> layout;
    /// A wish, in hertz. With none it is 48 kHz where the device has that.
    std::optional<int> rate;
    /// A wish too. JACK has its own.
    std::optional<std::size_t> buffer_frames;
    /// For each of the layout's channels, in WAV order, the device's channel that plays it, counted
    /// from 0. Empty for the host API's usual order.
    std::vector<std::size_t> channel_map;
};

/// Both are called on any thread, but never during a call to the source.
struct DeviceLog {
    std::function<void(const std::string&)> inform;
    std::function<void(const std::string&)> warn;
};

struct DeviceState {
    /// Whether a real device takes the sound now. The null device never does.
    bool playing = false;
    /// That of the device that is playing, or "null". Empty while a device is waited for.
    std::string name;
    /// Why a device is waited for. Empty if one is playing, and on the null device.
    std::string why_not;
    /// The device's own, while it plays.
    int rate = 0;
    /// Buffers that came too late to be played, since the start.
    std::uint64_t underruns = 0;
    /// How often a device that was playing has gone or hung.
    std::uint64_t losses = 0;
};

/// An output that outlives the sound card behind it. While there is none it keeps time by itself, and
/// looks for one. Destroying it takes under half a second, whatever the card does.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    /// What the source must render. It never changes: a card with too few channels gets a fold-down.
    [[nodiscard]] virtual const Layout& layout() const noexcept = 0;
    /// Calls `source` for 48 kHz blocks in WAV order, always on one thread, until this is destroyed.
    virtual void start(BlockSource source) = 0;
    /// Any thread but the source's may ask.
    [[nodiscard]] virtual DeviceState state() const = 0;
};

/// Waits a few seconds at most for a first answer from the sound system. An absent device is no
/// failure: only settings that no device could meet are.
[[nodiscard]] Result<std::unique_ptr<Device>> open_device(const DeviceSettings& settings, DeviceLog log);

}  // namespace roomtone
