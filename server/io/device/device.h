#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/result.h"
#include "core/dsp/block_adapter.h"
#include "core/dsp/layout.h"

namespace roomtone {

/// An open output. Once started, it calls its source on the audio thread until it is destroyed.
class Device {
public:
    Device(std::string name, const Layout& layout) : name_(std::move(name)), layout_(layout) {}
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const Layout& layout() const noexcept { return layout_; }

    virtual Result<> start(BlockSource source) = 0;
    /// Buffers that came too late to be played.
    [[nodiscard]] virtual std::size_t underruns() const noexcept = 0;

private:
    std::string name_;
    Layout layout_;
};

/// Plays nothing, at the pace of a real device.
[[nodiscard]] std::unique_ptr<Device> open_null_device(const Layout& layout);

/// The output whose name, or whose host API's name, is or contains `name`; the system's default if
/// `name` is empty. With no layout given it takes the best that the output has channels for.
/// Gives null if the default is wanted and the machine has no output at all.
[[nodiscard]] Result<std::unique_ptr<Device>> open_sound_card(const std::string& name,
                                                              std::optional<Layout> layout);

}  // namespace roomtone
