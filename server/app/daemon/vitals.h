#pragma once

#include "app/daemon/live_show.h"
#include "app/daemon/process_usage.h"
#include "app/daemon/service_manager.h"
#include "app/daemon/shedder.h"
#include "io/device/device.h"

namespace roomtone {

/// The daemon watching itself: it times the show, sheds voices, and tells whoever asks how things are.
class Vitals {
public:
    /// Both must outlive any call.
    Vitals(LiveShow& show, const Device& device) : show_(show), device_(device) {}

    /// Audio thread. `render` makes one block.
    void time(const auto& render) noexcept {
        audio_cpu_.follow_caller();
        meter_.time(render);
    }

    // Any thread but that. Each is empty when all is well.
    /// What a restart would mend.
    [[nodiscard]] std::string fault(Seconds now) const { return show_.pulse().fault(now); }
    /// That, or whatever else keeps it from being heard.
    [[nodiscard]] std::string trouble(Seconds now) const;

    // Control thread.
    /// Call it often.
    void tick(Seconds now);
    /// Without the web port.
    [[nodiscard]] wire::OutputStatus output(Seconds now) const;
    [[nodiscard]] std::string metrics();

private:
    void shed(Load load);
    [[nodiscard]] std::string status_line(Seconds now) const;

    LiveShow& show_;
    const Device& device_;
    std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
    BlockMeter meter_;
    ThreadClock audio_cpu_;
    LoadGauge gauge_;
    Shedder shedder_;
    ServiceManager manager_;
    std::uint64_t overloads_ = 0;
    bool said_helpless_ = false;
    std::string fault_;
    Seconds next_look_{};
};

}  // namespace roomtone
