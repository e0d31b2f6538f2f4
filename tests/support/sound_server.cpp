#include "support/sound_server.h"

#include <csignal>
#include <stdexcept>

namespace roomtone::test {

SoundServer::SoundServer(const std::string& alsa_devices)
    // With no `pcm.default` at all, PortAudio aborts.
    : environment_{"ALSA_CONFIG_PATH=" +
                       home_.write("alsa.conf", "pcm.default { type hw; card absent }\n" + alsa_devices),
                   "HOME=" + home_.path().string(),
                   "XDG_RUNTIME_DIR=" + home_.path().string(),
                   "XDG_STATE_HOME=" + home_.path().string(),
                   "PULSE_SERVER=unix:" + (home_ / "pulse.sock"),
                   "JACK_DEFAULT_SERVER=" + home_.path().filename().string(),
                   "JACK_NO_START_SERVER=1",
                   "JACK_NO_AUDIO_RESERVATION=1"} {}

SoundServer::~SoundServer() {
    // Only a clean exit frees a slot in JACK's registry of servers, which has eight.
    if (server_) {
        signal(SIGCONT);
        end(SIGTERM);
    }
}

void SoundServer::end(int signal) {
    server_->signal(signal);
    server_->wait();
}

void SoundServer::launch(std::vector<std::string> command, const std::vector<std::string>& probe,
                         const Format& format) {
    format_ = format;
    server_ = std::make_unique<Process>(std::move(command), environment_);
    if (!eventually([&] { return server_->has_ended() || run(probe, environment_).status == 0; }) ||
        server_->has_ended()) {
        throw std::runtime_error("the sound server did not start: " + server_->err());
    }
}

}  // namespace roomtone::test
