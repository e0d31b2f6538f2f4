/// From a game's datagram to the first sample that it changes.

#include <cmath>
#include <future>
#include <random>
#include <thread>

#include <jack/jack.h>

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/jack_server.h"
#include "support/studio.h"

namespace roomtone::test::bench {
namespace {

using namespace std::chrono_literals;
using Moments = std::vector<Clock::time_point>;

constexpr std::size_t trials = 50;

/// Exact silence, until a variable is set.
constexpr const char* switched_noise = R"(
    signal.var.on = { rise = 0, fall = 0 }
    bed.noise = { file = "noise.wav", when = { "var.on" = [[0, 0], [1, 1]] } })";

Clock::duration length_of(std::size_t frames) {
    return std::chrono::duration_cast<Clock::duration>(Seconds{static_cast<double>(frames) / sample_rate});
}

class OnsetDetector {
public:
    /// Whether this is the first sound after a silence.
    bool hears_onset(float sample) noexcept {
        const bool sounds = std::abs(sample) > 1e-6F;
        return std::exchange(silent_for_, sounds ? 0 : silent_for_ + 1) > 256 && sounds;
    }

private:
    std::size_t silent_for_ = 0;
};

/// Turns the noise on and off, at any point of a block. Gives the moments at which it was turned on.
Moments switch_noise(const Daemon& daemon) {
    const std::string on = encode(snapshot({variable("on", 1)}));
    const std::string off = encode(snapshot({variable("on", 0)}));
    Link game(daemon);
    std::mt19937 random(7460);
    Moments sent;
    game.send_datagram(off);
    std::this_thread::sleep_for(500ms);
    while (sent.size() < trials) {
        sent.push_back(Clock::now());
        game.send_datagram(on);
        std::this_thread::sleep_for(30ms);
        game.send_datagram(off);
        std::this_thread::sleep_for(40ms + length_of(random() % 1'024));
    }
    return sent;
}

void print_delays(std::string_view where, const Moments& sent, const Moments& heard) {
    const std::string what = fmt::format("From a datagram to the first changed sample, {}", where);
    // On a busy machine, a switch and the next may reach the engine together, and then neither is heard.
    require(heard.size() > trials / 2 && heard.front() > sent.front(),
            what + ": the switches were not heard");
    std::vector<double> delays(heard.size());
    std::ranges::transform(heard, delays.begin(), [&](Clock::time_point onset) {
        return Milliseconds(onset - *std::prev(std::ranges::lower_bound(sent, onset))).count();
    });
    print_row(what, fmt::format("{}; {} at the worst of {}", figure(median(delays), "ms"),
                                figure(std::ranges::max(delays), "ms"), delays.size()));
}

/// A sample is played when its place in the block comes round, counted from when the block was made.
void on_the_null_device(const Studio& studio) {
    const TunedDaemon daemon(studio.scene(), studio);
    Link ear(daemon);
    daemon.ask(ear, R"("subscribe": {"capture": true})");
    auto sent = std::async(std::launch::async, switch_noise, std::cref(daemon));

    // No block arrives before it is made, so the earliest arrival gives the device's clock, or errs late.
    Clock::time_point frame_zero = Clock::time_point::max();
    OnsetDetector detector;
    std::vector<std::size_t> onsets;
    while (sent.wait_for(0s) != std::future_status::ready) {
        const Answer audio = ear.receive().value();
        const std::size_t frames = audio.samples.size() / quad_layout.speakers;
        if (frames > 0) {
            frame_zero =
                std::min(frame_zero, Clock::now() - length_of(audio.first_frame + frames - block_frames));
        }
        for (std::size_t i = 0; i < frames; ++i) {
            if (detector.hears_onset(audio.samples[i * quad_layout.speakers])) {
                onsets.push_back(audio.first_frame + i);
            }
        }
    }
    Moments heard(onsets.size());
    std::ranges::transform(onsets, heard.begin(), [&](auto frame) { return frame_zero + length_of(frame); });
    print_delays("on the null device, by the daemon's capture", sent.get(), heard);
}

/// Notes when sound begins at the daemon's first output.
class JackEar {
public:
    explicit JackEar(const JackServer& server) {
        const std::string_view key = "JACK_DEFAULT_SERVER=";
        const auto is_name = [&](const std::string& entry) { return entry.starts_with(key); };
        const std::string name = std::ranges::find_if(server.environment(), is_name)->substr(key.size());
        const auto options = static_cast<jack_options_t>(JackNoStartServer | JackServerName);
        client_.reset(jack_client_open("ear", options, nullptr, name.c_str()));
        require(client_ != nullptr, "JACK does not answer");
        port_ = jack_port_register(client_.get(), "in", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
        heard_.reserve(2 * trials);
        jack_set_process_callback(client_.get(), listen, this);
        require(port_ != nullptr && jack_activate(client_.get()) == 0 && eventually([&] {
                    return jack_port_by_name(client_.get(), "PortAudio:out_0") != nullptr;
                }) &&
                    eventually([&] { return jack_connect(client_.get(), "PortAudio:out_0", "ear:in") == 0; }),
                "the daemon's output cannot be reached through JACK");
    }

    Moments finish() {
        client_.reset();
        return heard_;
    }

private:
    static int listen(jack_nframes_t frames, void* argument) {
        auto& self = *static_cast<JackEar*>(argument);
        const Clock::time_point now = Clock::now();
        const auto* const samples = static_cast<const float*>(jack_port_get_buffer(self.port_, frames));
        for (std::size_t i = 0; i < frames; ++i) {
            if (self.detector_.hears_onset(samples[i]) && self.heard_.size() < self.heard_.capacity()) {
                self.heard_.push_back(now + length_of(i));
            }
        }
        return 0;
    }

    jack_port_t* port_ = nullptr;
    OnsetDetector detector_;
    Moments heard_;
    std::unique_ptr<jack_client_t, int (*)(jack_client_t*)> client_{nullptr, jack_client_close};
};

void through_jack(const Studio& studio) {
    const JackServer server(256);
    TunedDaemon daemon(studio.scene(), studio, &server);
    JackEar ear(server);
    const Moments sent = switch_noise(daemon);
    print_delays("at the port of a JACK server with periods of 256 frames", sent, ear.finish());
    require(daemon.stop() == 0, daemon.err());
}

}  // namespace

void latency() {
    Studio studio(switched_noise);
    studio.sound("noise.wav", {noise(2)});
    on_the_null_device(studio);
    if (is_installed("jackd")) {
        through_jack(studio);
    } else {
        print_row("The same through JACK", "not measured: it needs the jackd2 package");
    }
}

}  // namespace roomtone::test::bench
