#include "support/jack_server.h"

#include <stdexcept>

#include "support/project.h"

namespace roomtone::test {

JackServer::JackServer(const Format& format, int period) : SoundServer(""), period_(period) {
    start(format);
}

bool JackServer::skip_if_absent() {
    return skip_without(is_installed("jackd"), "the jackd2 package");
}

void JackServer::start(const Format& format) {
    // In synchronous mode the server waits for a late client, so a busy machine leaves no gap in a capture.
    launch({"jackd", "-n", home().path().filename(), "-R", "-S", "-t", "5000", "-d", "dummy", "-r",
            std::to_string(format.rate), "-p", std::to_string(period_), "-C", "0", "-P",
            std::to_string(format.channels)},
           {"jack_wait", "--wait", "--timeout", "60"}, format);
}

Recording JackServer::capture(int seconds) const {
    std::vector<std::string> command{
        "jack_rec", "-f", home() / "capture.wav", "-d", std::to_string(seconds), "-b", "32", "-B", "1000000"};
    for (std::size_t channel = 0; channel < format().channels; ++channel) {
        command.push_back("PortAudio:out_" + std::to_string(channel));
    }
    if (!eventually([&] { return contains(run({"jack_lsp"}, environment()).out, command.back()); })) {
        throw std::runtime_error("JACK has no port called " + command.back());
    }
    if (const Outcome outcome = run(command, environment()); outcome.status != 0) {
        throw std::runtime_error("jack_rec failed: " + outcome.err);
    }
    return {load_sound(home() / "capture.wav")};
}

}  // namespace roomtone::test
