#include <csignal>

#include "bench/parts.h"
#include "bench/timing.h"
#include "support/jack_server.h"
#include "support/pulse_server.h"
#include "support/venue.h"

namespace roomtone::test::bench {
namespace {

constexpr int runs = 5;

/// From the start of `revive` to the first sound in a capture. The recorder's own start and end count too.
double milliseconds_to_sound(const SoundServer& server, const std::function<void()>& revive) {
    double sounding = 0;
    const double whole = milliseconds_for([&] {
        revive();
        while (sounding == 0) {
            const Samples heard = server.capture(1).channels[0];
            const auto first =
                std::ranges::find_if(heard, [](float sample) { return std::abs(sample) > 0.01; });
            sounding = 1'000.0 * static_cast<double>(heard.end() - first) / sample_rate;
        }
    });
    return whole - sounding;
}

void outages(const std::string& name, SoundServer& server) {
    Studio studio("bed.a.file = 'a.wav'");
    Venue venue(studio.tone("a.wav", 1'000), server);
    const auto slowest = [&](const std::function<void()>& fell, const std::function<void()>& revive) {
        double most = 0;
        for (int run = 0; run < runs; ++run) {
            venue.await_sound();
            fell();
            // Each run meets the retries at another phase.
            venue.let_play(3 + static_cast<double>(run) / runs);
            most = std::max(most, milliseconds_to_sound(server, revive));
        }
        return most;
    };
    const auto start = [&] { server.start({}); };
    print_row(name + " killed: from its launch to sound", slowest([&] { server.end(SIGKILL); }, start), "ms");
    print_row(name + " stopped: from its launch to sound", slowest([&] { server.end(SIGTERM); }, start),
              "ms");
    print_row(name + " frozen: from its thaw to sound",
              slowest([&] { server.signal(SIGSTOP); }, [&] { server.signal(SIGCONT); }), "ms");
    server.signal(SIGSTOP);
    print_row(name + " frozen: from SIGTERM to the daemon's exit",
              milliseconds_for([&] { std::ignore = venue.daemon().stop(); }), "ms");
    // A JACK server would wait long for the client that has just been killed.
    server.end(SIGKILL);
    start();
}

}  // namespace

void devices() {
    JackServer jack;
    outages("JACK", jack);
    PulseServer pulse;
    outages("PulseAudio", pulse);
}

}  // namespace roomtone::test::bench
