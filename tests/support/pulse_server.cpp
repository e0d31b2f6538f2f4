#include "support/pulse_server.h"

#include <csignal>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

#include "support/project.h"

namespace roomtone::test {
namespace {

/// By name and in WAV order, so that a capture shows what PulseAudio takes each channel for.
std::string channel_names(std::size_t channels) {
    const std::string five_one = "front-left,front-right,front-center,lfe,rear-left,rear-right";
    return std::map<std::size_t, std::string>{{1, "mono"},
                                              {2, "front-left,front-right"},
                                              {4, "front-left,front-right,rear-left,rear-right"},
                                              {6, five_one},
                                              {8, five_one + ",side-left,side-right"}}
        .at(channels);
}

}  // namespace

PulseServer::PulseServer(const Format& format) : SoundServer("pcm.room { type pulse; device room }") {
    start(format);
}

bool PulseServer::skip_if_absent() {
    const bool has_plugin = std::filesystem::exists("/usr/share/alsa/alsa.conf.d/50-pulseaudio.conf");
    return skip_without(has_plugin && is_installed("pulseaudio") && is_installed("parec"),
                        "the pulseaudio, pulseaudio-utils and libasound2-plugins packages");
}

void PulseServer::start(const Format& format) {
    launch({"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no",
            "--disable-shm=yes", "-L",
            fmt::format("module-null-sink sink_name=room format=float32le norewinds=1 rate={} channels={} "
                        "channel_map={}",
                        format.rate, format.channels, channel_names(format.channels)),
            "-L", "module-native-protocol-unix auth-anonymous=1 socket=" + (home() / "pulse.sock")},
           {"pactl", "info"}, format);
}

Recording PulseServer::capture(int seconds) const {
    const std::size_t channels = format().channels;
    const int rate = format().rate;
    const std::size_t frames = static_cast<std::size_t>(rate) * seconds;
    const Folder folder;
    const std::string file = folder / "capture.wav";
    Process parec({"parec", "--device=room.monitor", "--format=float32le", "--file-format=wav",
                   "--latency-msec=50", fmt::format("--rate={}", rate),
                   fmt::format("--channels={}", channels), "--channel-map=" + channel_names(channels), file},
                  environment());
    constexpr std::size_t header_bytes = 1'024;
    const std::size_t bytes = header_bytes + frames * channels * sizeof(float);
    const auto is_full = [&] {
        return std::filesystem::exists(file) && std::filesystem::file_size(file) > bytes;
    };
    if (!eventually([&] { return parec.has_ended() || is_full(); }) || parec.has_ended()) {
        throw std::runtime_error("parec failed: " + parec.err());
    }
    parec.signal(SIGTERM);
    parec.wait();
    return Recording{load_sound(file)}.between(0, static_cast<double>(frames) / sample_rate);
}

}  // namespace roomtone::test
