#pragma once

#include "io/device/device.h"

namespace roomtone {

/// Says once that the sound has gone, and once that it is back. Of a card that keeps coming and going it
/// soon says no more.
class OutageLog {
public:
    explicit OutageLog(DeviceLog log) : log_(std::move(log)) {}

    /// Call it for every attempt that fails.
    void silent(const std::string& reason);
    /// `shortfall` is how the card differs from what was asked for, or empty.
    void playing(const std::string& where, const std::string& shortfall, Seconds now);
    /// Says it unless it is empty, or was the last remark too.
    void remark(const std::string& text);
    void still_playing(Seconds now);
    void refused_real_time() const;

private:
    [[nodiscard]] bool muted() const noexcept { return outages_ > most_outages; }

    static constexpr int most_outages = 3;
    static constexpr Seconds steady_time{60};

    DeviceLog log_;
    std::string remark_;
    bool silent_ = false;
    int outages_ = 0;  ///< Since the card last played steadily.
    Seconds playing_since_{};
};

}  // namespace roomtone
