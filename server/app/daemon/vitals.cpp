#include "app/daemon/vitals.h"

#include "app/daemon/log.h"
#include "app/daemon/metrics.h"

namespace roomtone {
namespace {

constexpr Seconds look_every{0.1};

}  // namespace

std::string Vitals::trouble(Seconds now) const {
    const std::string own = fault(now);
    return own.empty() ? device_.state().why_not : own;
}

void Vitals::tick(Seconds now) {
    if (now < next_look_) {
        return;
    }
    const BlockTimes times = meter_.read();
    // Whoever waits for it to be ready hears at once.
    next_look_ = times.blocks == 0 ? now : now + look_every;
    if (const auto load = gauge_.read(times, audio_cpu_.read())) {
        shed(*load);
    }
    if (const std::string found = fault(now); std::exchange(fault_, found) != found) {
        if (found.empty()) {
            log::info("the audio thread is running again");
        } else {
            log::warn(found);
        }
    }
    manager_.tick(now, times.blocks, status_line(now));
}

void Vitals::shed(Load load) {
    const std::size_t voices = show_.controller().heard().stage->report().voices_heard;
    const std::size_t before = shedder_.cap();
    shedder_.take(load, voices);
    if (shedder_.is_helpless() && !std::exchange(said_helpless_, true)) {
        log::warn(fmt::format(
            "overloaded: rendering takes {:.0f}% of a block's time with only {} voices, so shedding cannot "
            "help; the scene needs fewer beds, reverbs or emitters, or a faster machine",
            load.share * 100, voices));
    }
    const std::size_t cap = shedder_.cap();
    if (cap == before) {
        return;
    }
    show_.cap_voices(cap);
    if (before == 0) {
        ++overloads_;
        log::warn(fmt::format(
            "overloaded: {} voices take {:.0f}% of a block's time, so the quietest are shed until there is "
            "room; a lower world.max_voices would avoid it",
            voices, load.share * 100));
    } else if (cap == 0) {
        log::info("there is room for every voice again");
    }
}

std::string Vitals::status_line(Seconds now) const {
    if (const std::string reason = trouble(now); !reason.empty()) {
        return "Silent: " + reason;
    }
    return fmt::format("Playing {} on {}{}", device_.layout().name, device_.state().name,
                       shedder_.cap() == 0 ? "" : "; overloaded, so the quietest voices are shed");
}

wire::OutputStatus Vitals::output(Seconds now) const {
    const DeviceState device = device_.state();
    wire::OutputStatus status{device.name, std::string(device_.layout().name), device.underruns};
    status.device_error = trouble(now);
    status.voice_cap = shedder_.cap();
    status.load = gauge_.smoothed();
    return status;
}

std::string Vitals::metrics() {
    const auto broken = std::ranges::count_if(
        show_.controller().scenes(), [](StageManager& scene) { return !scene.tuning().load_error.empty(); });
    return Metrics{.status = show_.controller().status(),
                   .device = device_.state(),
                   .block_times = meter_.read(),
                   .overloads = overloads_,
                   .reloads = show_.reloads(),
                   .broken_scenes = static_cast<std::size_t>(broken),
                   .process = ProcessUsage::now(),
                   .started = started_}
        .text();
}

}  // namespace roomtone
