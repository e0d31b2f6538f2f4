#pragma once

#include "app/daemon/block_meter.h"
#include "app/daemon/process_usage.h"
#include "io/device/device.h"
#include "io/wire/answers.h"

namespace roomtone {

inline constexpr std::string_view metrics_content_type = "text/plain; version=0.0.4; charset=utf-8";

/// All that goes into the metrics.
struct Metrics {
    wire::Status status;
    DeviceState device;
    BlockTimes block_times;
    std::uint64_t overloads = 0;
    std::uint64_t reloads = 0;
    std::size_t broken_scenes = 0;
    ProcessUsage process;
    std::chrono::system_clock::time_point started;

    /// In Prometheus's text format.
    [[nodiscard]] std::string text() const;
};

}  // namespace roomtone
