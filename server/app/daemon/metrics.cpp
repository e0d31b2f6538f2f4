#include "app/daemon/metrics.h"

#include <fmt/format.h>

namespace roomtone {
namespace {

/// Every name, label and line of help is ours, so none needs escaping.
class Exposition {
public:
    void family(std::string_view type, std::string_view name, std::string_view help) {
        name_ = name;
        text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
    }

    /// `tail` is a suffix, labels, or both.
    void sample(std::string_view tail, auto value) { text_ += fmt::format("{}{} {}\n", name_, tail, value); }

    void gauge(std::string_view name, std::string_view help, auto value) {
        family("gauge", name, help);
        sample("", value);
    }

    void counter(std::string_view name, std::string_view help, auto value) {
        family("counter", name, help);
        sample("", value);
    }

    [[nodiscard]] std::string take() { return std::move(text_); }

private:
    std::string_view name_;
    std::string text_;
};

void add_block_times(Exposition& out, const BlockTimes& times) {
    out.family("histogram", "roomtone_block_render_seconds", "Time taken to render a block of audio.");
    std::uint64_t within = 0;
    for (std::size_t i = 0; i < BlockTimes::shares.size(); ++i) {
        within += times.buckets[i];
        out.sample(fmt::format(R"(_bucket{{le="{:.4g}"}})", block_time.count() * BlockTimes::shares[i]),
                   within);
    }
    out.sample(R"(_bucket{le="+Inf"})", times.blocks);
    out.sample("_sum", times.total.count());
    out.sample("_count", times.blocks);
    out.gauge("roomtone_longest_block_render_seconds", "The longest that a block has taken.",
              times.longest.count());
}

void add_process(Exposition& out, const ProcessUsage& process, Seconds started) {
    out.counter("process_cpu_seconds_total", "Processor time used.", process.cpu.count());
    out.gauge("process_resident_memory_bytes", "Memory in use.", process.resident_bytes);
    out.gauge("process_virtual_memory_bytes", "Address space in use.", process.virtual_bytes);
    out.gauge("process_open_fds", "Open file descriptors.", process.descriptors);
    out.gauge("process_max_fds", "The limit on open file descriptors.", process.most_descriptors);
    out.gauge("process_start_time_seconds", "When the daemon started, since the Unix epoch.",
              started.count());
}

}  // namespace

std::string Metrics::text() const {
    const Report& report = *status.mix.report;
    Exposition out;
    out.gauge("roomtone_healthy", "1 while /healthz answers 200.",
              status.output.device_error.empty() ? 1 : 0);
    add_block_times(out, block_times);
    out.gauge("roomtone_load_ratio", "Share of a block's time that rendering takes.", status.output.load);

    out.family("counter", "roomtone_underruns_total",
               "Times that the device, or a stream from disk, ran dry.");
    out.sample(R"({source="device"})", device.underruns);
    out.sample(R"({source="stream"})", report.output.stream_stalls);
    out.gauge("roomtone_device_playing", "1 while a real device takes the sound.", device.playing ? 1 : 0);
    out.counter("roomtone_device_losses_total", "Times that a playing device went or hung.", device.losses);

    out.gauge("roomtone_voices", "Voices being mixed.", report.voices_heard);
    out.gauge("roomtone_voice_cap", "The most voices that an overload allows, or 0.",
              status.output.voice_cap);
    out.counter("roomtone_overloads_total", "Times that the daemon began to shed voices.", overloads);

    out.gauge("roomtone_games", "Games that are sending snapshots.", status.games.size());
    out.family("counter", "roomtone_messages_total", "Messages from clients, by what became of them.");
    out.sample(R"({outcome="accepted"})", status.messages.accepted);
    out.sample(R"({outcome="stale"})", status.messages.stale);
    out.sample(R"({outcome="refused"})", status.messages.refused);
    out.gauge("roomtone_messages_lost", "Messages that games numbered, and that have not come.",
              status.messages.lost);

    out.counter("roomtone_reloads_total", "New versions of scenes, from saved files, tweaks and holds.",
                reloads);
    out.gauge("roomtone_broken_scenes", "Scenes whose files on disk cannot be played.", broken_scenes);
    add_process(out, process, started.time_since_epoch());
    return out.take();
}

}  // namespace roomtone
