// Renders a day, or as many hours as it is told, and measures each hour against the first. Nothing is kept.

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "app/offline/script_player.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

// Each sound is known by its pitch.
constexpr double stream_hz = 200;
constexpr double loop_hz = 330;
constexpr double scatter_hz = 2'000;
constexpr double swarm_hz = 5'000;

constexpr std::string_view scene = R"(
    reverb.hall.decay = 1
    zone.all = { sphere = { center = [0, 0, 0], radius = 500 }, reverb = "hall" }
    bed.stream = { file = "stream.wav", send = 0 }
    emitter.loop = { file = "loop.wav", position = [0, 1, 0], send = 0 }
    scatter.clock = { clips = "tick.wav", every = 10, distance = [1, 1], angle = [0, 0] }
    swarm.people = { kind = "pedestrian", clips = "call.wav", rate = 0.1, gain_db = -12, send = 0 }
)";

constexpr int blocks_an_hour = 3'600 * sample_rate / block_frames;
/// The end of each hour that is measured: 20 s, and so two of the scatter's calls.
constexpr int blocks_measured = 20 * sample_rate / block_frames;

struct Hour {
    double stream_db = 0;
    double loop_db = 0;
    /// In frames, within a cycle.
    double stream_phase = 0;
    double loop_phase = 0;
    /// The frame at which the scatter's second call begins, and its level.
    double scatter_at = 0;
    double scatter_db = 0;
    /// The level of that call's tail, against the call.
    double reverb_db = 0;
    /// Of the whole hour.
    double scatter_calls = 0;
    double swarm_calls = 0;
    double lowest_peak_db = 0;
};

Hour measure(const Recording& heard) {
    const Recording ticks = heard.above(scatter_hz / 2).below(scatter_hz * 1.25);
    const Samples& front = ticks.channels[front_left];
    const auto is_loud = [](float sample) { return std::abs(sample) > 0.05; };
    // One that is already sounding as the stretch begins is not whole.
    const auto quiet = std::search_n(front.begin(), front.end(), sample_rate, false,
                                     [&](float sample, bool loud) { return is_loud(sample) == loud; });
    const auto onset = static_cast<double>(std::find_if(quiet, front.end(), is_loud) - front.begin());
    const double at = onset / sample_rate;
    const double call_db = ticks.between(at, at + 0.05).rms_db();
    return {.stream_db = heard.gain_db(stream_hz),
            .loop_db = heard.gain_db(loop_hz),
            .stream_phase = heard.phase_of(stream_hz) / stream_hz * sample_rate,
            .loop_phase = heard.phase_of(loop_hz) / loop_hz * sample_rate,
            .scatter_at = onset,
            .scatter_db = call_db,
            .reverb_db = ticks.between(at + 0.1, at + 0.5).rms_db() - call_db};
}

Hour play_an_hour(Player& player) {
    const auto calls = [&] { return decode_answer(wire::encode_status(0, player.status())).status.calls; };
    auto before = calls();
    Recording heard{Channels(quad_layout.speakers)};
    float lowest_peak = 1;
    Block block;
    for (int left = blocks_an_hour; left > 0; --left) {
        if (const auto rendered = player.render(block); !rendered) {
            throw std::runtime_error(rendered.error());
        }
        if (player.time() > Seconds{1}) {
            lowest_peak = std::min(lowest_peak, peak_of(block.speakers[rear_left]));
        }
        if (left <= blocks_measured) {
            heard.append(block);
        }
    }
    Hour hour = measure(heard);
    hour.scatter_calls = calls().at("scatter.clock") - before["scatter.clock"];
    hour.swarm_calls = calls().at("swarm.people") - before["swarm.people"];
    hour.lowest_peak_db = amplitude_db(lowest_peak);
    return hour;
}

bool is_like(const Hour& hour, const Hour& first) {
    const auto within = [&](double Hour::* figure, double margin) {
        return std::abs(hour.*figure - first.*figure) <= margin;
    };
    // The swarm is random, and the reverb's matrix turns.
    return within(&Hour::stream_db, 0.01) && within(&Hour::loop_db, 0.01) &&
           within(&Hour::stream_phase, 0.5) && within(&Hour::loop_phase, 0.5) &&
           within(&Hour::scatter_at, block_frames) && within(&Hour::scatter_db, 0.5) &&
           within(&Hour::reverb_db, 4) && within(&Hour::scatter_calls, 1) &&
           within(&Hour::swarm_calls, 0.1 * first.swarm_calls) && within(&Hour::lowest_peak_db, 3) &&
           hour.stream_db > -1 && hour.loop_db > -1 && hour.reverb_db > -40 && hour.swarm_calls > 0;
}

bool render(int hours) {
    Studio studio(scene);
    // Neither loop is at the engine's rate, and neither fits into an hour.
    const Saving cd{.rate = 44'100};
    studio.sound("stream.wav", {sine({.hz = stream_hz, .seconds = 7, .rate = cd.rate})}, cd)
        .sound("loop.wav", {sine({.hz = loop_hz, .seconds = 1.3, .rate = cd.rate})}, cd)
        .tone("tick.wav", scatter_hz, 0.05)
        .tone("call.wav", swarm_hz, 0.1);
    ScriptPlayer player(studio.load(),
                        {{.bytes = encode(snapshot({crowd("pedestrian", "idle", 10, {0, 5, 0})}))}},
                        {.warn = [](const std::string& warning) { fmt::print("{}\n", warning); }});

    fmt::print(
        "hour  stream dB  phase   loop dB   phase  scatter at      dB  calls  reverb dB  swarm  lowest dB\n");
    std::vector<Hour> all;
    for (int number = 1; number <= hours; ++number) {
        const Hour& hour = all.emplace_back(play_an_hour(player));
        fmt::print("{:4} {:9.4f} {:8.3f} {:8.4f} {:8.3f} {:10} {:8.2f} {:5} {:10.2f} {:6} {:10.2f}\n", number,
                   hour.stream_db, hour.stream_phase, hour.loop_db, hour.loop_phase, hour.scatter_at,
                   hour.scatter_db, hour.scatter_calls, hour.reverb_db, hour.swarm_calls,
                   hour.lowest_peak_db);
        std::fflush(stdout);
    }
    return std::ranges::all_of(all, [&](const Hour& hour) { return is_like(hour, all.front()); });
}

}  // namespace
}  // namespace roomtone::test

int main(int count, char** arguments) try {
    const bool passed = roomtone::test::render(count > 1 ? std::max(std::stoi(arguments[1]), 2) : 24);
    std::puts(passed ? "Passed." : "Failed: an hour differs from the first.");
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::puts(error.what());
    return EXIT_FAILURE;
}
