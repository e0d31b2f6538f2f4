/// How long the slowest blocks take, by the daemon's own histogram.

#include <cmath>
#include <map>
#include <regex>
#include <thread>

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/jack_server.h"
#include "support/studio.h"
#include "support/web_client.h"

namespace roomtone::test::bench {
namespace {

constexpr int voices = 1'024;
constexpr int clips = 400;
constexpr int frames_per_second = 60;

std::string busy_scene(double decay) {
    std::string scene = fmt::format(R"(
        world.max_voices = {}
        reverb.hall.decay = {}
        zone.hall = {{ sphere = {{ center = [0, 0, 0], radius = 1000 }}, reverb = "hall" }}
        event.shot = {{ clips = "shot.wav", max_voices = 256, vary_pitch = 0.2, lowpass_hz = 5000, priority = 1 }}
        )",
                                    voices, decay);
    for (int i = 0; i < voices; ++i) {
        scene += fmt::format(
            "emitter.v{} = {{ file = '{}.wav', position = [{}, {}, 0], falloff = [2, 500], pitch = {}, "
            "lowpass_hz = {}, gain_db = -20 }}\n",
            i, i % clips, i % 32 * 3 - 48, i / 32 * 3 - 48, 0.8 + 0.45 * i / voices, 2'000 + 8 * i);
    }
    return scene;
}

struct Metrics {
    explicit Metrics(const Daemon& daemon) : text(WebClient(daemon.web_port()).request("GET /metrics").body) {
        const std::regex bucket(R"re(roomtone_block_render_seconds_bucket\{le="(.*)"\} (\d+))re");
        std::for_each(std::sregex_iterator(text.begin(), text.end(), bucket), {},
                      [&](const std::smatch& match) {
                          blocks_within[1'000 * std::stod(match[1])] = std::stod(match[2]);
                      });
    }

    [[nodiscard]] double operator[](const std::string& name) const {
        return std::stod(text.substr(text.find('\n' + name + ' ') + name.size() + 2));
    }

    std::string text;
    /// By milliseconds.
    std::map<double, double> blocks_within;
};

/// Walks the listener in a circle, and calls `each_frame` with the frame's number.
void measure(const std::string& what, const Daemon& daemon, int seconds,
             const std::function<void(int)>& each_frame) {
    Link game(daemon);
    const Metrics before(daemon);
    const Clock::time_point start = Clock::now();
    for (int frame = 0; frame < seconds * frames_per_second; ++frame) {
        std::this_thread::sleep_until(start + frame * Milliseconds(1'000.0 / frames_per_second));
        const double angle = frame / 200.0;
        game.send_datagram(
            encode(snapshot({listener({10 * std::sin(angle), 10 - 10 * std::cos(angle), 2})})));
        each_frame(frame);
    }
    const Metrics after(daemon);
    require(after["roomtone_voices"] == voices, "not every voice is playing: " + daemon.err());

    const auto added = [&](const std::string& name) { return after[name] - before[name]; };
    const double blocks = added("roomtone_block_render_seconds_count");
    const auto bound_on = [&](double share) {
        const auto holds_them = [&](const auto& bucket) {
            return bucket.second - before.blocks_within.at(bucket.first) >= share * blocks;
        };
        return figure(std::ranges::find_if(after.blocks_within, holds_them)->first, "ms");
    };
    print_row(what, fmt::format("mean {}; p99 under {}; p99.9 under {}; of {} blocks, with {} reloads",
                                figure(1'000 * added("roomtone_block_render_seconds_sum") / blocks, "ms"),
                                bound_on(0.99), bound_on(0.999), blocks, added("roomtone_reloads_total")));
}

}  // namespace

void worst_block() {
    Studio studio(busy_scene(2));
    for (int i = 0; i < clips; ++i) {
        studio.sound(fmt::format("{}.wav", i), {noise(2, i)}, {.codec = Codec::pcm16});
    }
    studio.sound("shot.wav", {noise(0.3)});
    // Only on a real device does the audio thread ask for real-time priority.
    const auto jack = is_installed("jackd") ? std::make_unique<JackServer>() : nullptr;
    TunedDaemon daemon(studio.scene(), studio, jack.get());
    play_until(daemon, 1);
    const std::string what = fmt::format(
        "A block of {} pitched, filtered voices, on {} {} real-time priority", voices,
        jack ? "JACK" : "the null device", jack && !contains(daemon.err(), "real-time") ? "with" : "without");
    measure(what + ", as the listener walks", daemon, 6, [](int) {});

    std::string burst;
    for (int i = 0; i < 256; ++i) {
        burst += Link::frame_of(fire("shot", {R"("position": )" + json({i % 16 - 8.0, i * 0.1, 0})}));
        burst += Link::frame_of(snapshot({listener({0, i * 0.01, 2})}));
    }
    Link tool(daemon);
    measure(what + ", with a saved edit, a `set` and a burst of 256 plays and 256 snapshots each second",
            daemon, 22, [&](int frame) {
                const int gain_db = -1 - frame / frames_per_second;
                if (frame % frames_per_second == 0) {
                    studio.set_scene(busy_scene(2 - gain_db / 10.0));
                } else if (frame % frames_per_second == 25) {
                    tool.send_bytes(burst);
                } else if (frame % frames_per_second == 30) {
                    daemon.ask(tool, setting("emitter.v0.gain_db", std::to_string(gain_db)));
                }
            });
    require(daemon.stop() == 0, daemon.err());
}

}  // namespace roomtone::test::bench
