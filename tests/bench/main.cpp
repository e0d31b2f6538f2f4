/// Times the real programs from outside, as their users meet them. Prints a table in Markdown.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include <fmt/format.h>

#include "bench/timing.h"
#include "support/daemon.h"
#include "support/geometry.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

double peak_megabytes(const Process& process) {
    const std::string status = contents_of(fmt::format("/proc/{}/status", process.pid()));
    return std::stod(status.substr(status.find("VmHWM:") + 6)) / 1'000;
}

double cpu_seconds(const Process& process) {
    double nanoseconds = 0;
    for (const auto& thread :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process.pid()))) {
        nanoseconds += std::stod(contents_of(thread.path() / "schedstat"));
    }
    return nanoseconds / 1e9;
}

/// Sends snapshots until the engine has made this much audio, and is playing.
void play_until(const Daemon& daemon, double seconds) {
    Link game(daemon);
    std::ignore = eventually([&] {
        game.send_message(snapshot());
        const Reading status = game.ask(R"({"status": {}})").status;
        return status.state == "playing" && status.time >= seconds;
    });
}

void drop_from_page_cache(const std::string& file) {
    std::ignore = run({"dd", "of=" + file, "oflag=nocache", "conv=notrunc,fdatasync", "count=0"});
}

void long_file() {
    const Studio empty;
    const Daemon idle(empty.scene());
    play_until(idle, 3);
    print_row("An empty scene: memory", peak_megabytes(idle), "MB");

    for (const int rate : {48'000, 44'100}) {
        Studio studio("bed.all = { file = 'long.wav', gain_db = -12 }");
        studio.sound("long.wav", Channels(18, noise(10, 1, rate)),
                     {.codec = Codec::pcm16, .rate = rate, .times = 180});
        const std::string what = fmt::format("A 30-minute, 18-channel WAV at {} kHz", rate / 1'000.0);
        print_row(what + ": launch to sound, from a cold cache",
                  median_of(5,
                            [&] {
                                drop_from_page_cache(studio / "long.wav");
                                return milliseconds_for([&] { play_until(Daemon(studio.scene()), 0); });
                            }),
                  "ms");
        const Daemon daemon(studio.scene());
        play_until(daemon, 3);
        print_row(what + ": memory added", peak_megabytes(daemon) - peak_megabytes(idle), "MB");
    }
}

void demo_city() {
    const std::string scene = in_project("config/city.toml");
    const Daemon daemon(scene);
    const std::string port = std::to_string(daemon.port());
    const double cpu_before = cpu_seconds(daemon);
    constexpr int seconds = 60;  // The busiest part of the tour: the avenue, the blast and the panic.
    const Process game({built("roomtone-sim"), "--port", port});
    std::this_thread::sleep_for(std::chrono::seconds{seconds});
    print_row("The demo, live for 60 s: CPU of the whole daemon",
              (cpu_seconds(daemon) - cpu_before) / seconds * 100, "% of a core");
    print_row("The demo, live for 60 s: CPU of the game", cpu_seconds(game) / seconds * 100, "% of a core");
    game.signal(SIGTERM);
    print_row("The demo, live: memory", peak_megabytes(daemon), "MB");
    print_row("The demo: `ctl status`",
              median_milliseconds(9, [&] { run_or_throw({"ctl", "--port", port, "status"}); }), "ms");
    print_row("The demo: `check`", median_milliseconds(9, [&] { run_or_throw({"check", scene}); }), "ms");

    const Folder folder;
    std::ignore = run({built("roomtone-sim"), "--script", folder / "tour.jsonl"});
    print_row("The demo: `render` of its whole tour",
              median_milliseconds(
                  3, [&] { run_or_throw({"render", scene, folder / "tour.jsonl", "-o", "/dev/null"}); }),
              "ms");
}

void large_snapshots() {
    const Daemon daemon(in_project("config/city.toml"));
    for (const std::size_t members : {100, 10'000, 100'000}) {
        Samples offsets = noise(static_cast<double>(3 * members) / sample_rate);
        std::ranges::for_each(offsets, [](float& offset) { offset *= 300; });
        const std::string frame = Link::frame_of(snapshot(
            {fmt::format(R"("populations": [{{"kind": "pedestrian", "state": "panic", "offsets": [{}]}}])",
                         fmt::join(offsets, ","))},
            {R"("id": 1)"}));
        Link game(daemon);
        print_row(fmt::format("A snapshot of {} objects, over TCP, to its answer", members),
                  median_milliseconds(51,
                                      [&] {
                                          game.send_bytes(frame);
                                          std::ignore = game.receive();
                                      }),
                  "ms");
    }
}

void large_scenes() {
    for (const int count : {1'000, 10'000}) {
        std::string scene;
        Script walk;
        for (int i = 0; i < count; ++i) {
            scene += fmt::format(
                "zone.z{0}.sphere = {{ center = [{1}, {2}, 0], radius = 5 }}\n"
                "emitter.e{0} = {{ file = 'a.wav', position = [{1}, {2}, 0], falloff = [2, 30] }}\n",
                i, i % 100 * 10, i / 100 * 10);
        }
        for (int frame = 0; frame < 600; ++frame) {
            walk.at(frame / 60.0, snapshot({listener({frame / 10.0, 50, 0})}));
        }
        Studio studio(scene);
        const std::string script = studio.sound("a.wav", {noise(2)}).write("walk.jsonl", walk.text);
        const std::string what = fmt::format("{} zones and as many emitters", count);
        print_row(what + ": `check`",
                  median_milliseconds(3, [&] { run_or_throw({"check", studio.scene()}); }), "ms");
        print_row(what + ": `render` of a 10 s walk",
                  median_milliseconds(3,
                                      [&] {
                                          run_or_throw({"render", studio.scene(), script, "-o", "/dev/null",
                                                        "--seconds", "10"});
                                      }),
                  "ms");
    }
}

/// The same walk, with one bed and 100 emitters in earshot, among ever more zones.
void many_zones() {
    for (const int count : {10, 10'000}) {
        std::string scene = "bed.b.file = 'a.wav'\n";
        for (int i = 0; i < 100; ++i) {
            scene += fmt::format("emitter.e{0} = {{ file = 'a.wav', position = [{0}, 3, 0] }}\n", i);
        }
        for (int i = 0; i < count; ++i) {
            scene += fmt::format(
                "zone.z{} = {{ sphere = {{ center = [{}, {}, 0], radius = {} }}, exterior_volume = 0.5, "
                "interior_lpf = 0.4 }}\n",
                i, i % 100 * 10, i / 100 * 10, 2 + i % 3);
        }
        Script walk;
        for (int frame = 0; frame < 3'600; ++frame) {
            walk.at(frame / 60.0, snapshot({listener({frame / 36.0, 0, 0})}));
        }
        Studio studio(scene);
        const std::string script = studio.sound("a.wav", {noise(2)}).write("walk.jsonl", walk.text);
        const auto render = [&](const char* seconds) {
            return median_milliseconds(5, [&] {
                run_or_throw({"render", studio.scene(), script, "-o", "/dev/null", "--seconds", seconds});
            });
        };
        print_row(fmt::format("{} zones and 100 emitters: `render` of a 60 s walk, after loading", count),
                  render("60") - render("0.01"), "ms");
    }

    const Studio empty;
    const Daemon daemon(empty.scene());
    Link game(daemon);
    for (const int count : {10'000, 1}) {
        std::vector<std::string> spheres(count);
        for (int i = 0; i < count; ++i) {
            spheres[i] =
                fmt::format(R"({{"id": "{0}", "sphere": {{"center": {{"x": {0}}}, "radius": 1}}}})", i);
        }
        const std::string frame =
            Link::frame_of(zones(fmt::format("{}", fmt::join(spheres, ",")), {R"("id": 1)"}));
        print_row(fmt::format("Moving {} of a game's 10000 zones, over TCP, to the answer", count),
                  median_milliseconds(11,
                                      [&] {
                                          game.send_bytes(frame);
                                          std::ignore = game.receive();
                                      }),
                  "ms");
    }
}

void many_rays() {
    const Daemon daemon(in_project("config/city.toml"));
    const Geometry hall = Geometry{}.room("stone", {-9, -6, -2}, {11, 8, 5});
    for (const std::size_t rays : {1, 64, 4'096}) {
        std::vector<std::string> frames(101);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            frames[i] = Link::frame_of(
                snapshot({hall.rays_from({}, Geometry::next_directions(i * rays, rays))}, {R"("id": 1)"}));
        }
        Link game(daemon);
        auto frame = frames.begin();
        print_row(fmt::format("A snapshot of {} rays, over TCP, to its answer", rays),
                  median_milliseconds(101,
                                      [&] {
                                          game.send_bytes(*frame++);
                                          std::ignore = game.receive();
                                      }),
                  "ms");
    }
}

void swarms() {
    Studio studio(
        "world.max_voices = 16384\nswarm.s = { kind = 'pedestrian', clips = 'voices', vary_pitch = 0.1, "
        "gain_db = -20 }");
    for (int i = 0; i < 400; ++i) {
        studio.sound(fmt::format("voices/{}.wav", i), {noise(2, i)});
    }
    print_row("A swarm of 400 clips: `check`",
              median_milliseconds(3, [&] { run_or_throw({"check", studio.scene()}); }), "ms");
    for (const int members : {100, 100'000}) {
        const std::string script = studio.write("walk.jsonl", standing({panicking(members)}).text);
        print_row(fmt::format("The same with {} members, on up to 2048 voices: `render` of 30 s", members),
                  median_milliseconds(3,
                                      [&] {
                                          run_or_throw({"render", studio.scene(), script, "-o", "/dev/null",
                                                        "--seconds", "30"});
                                      }),
                  "ms");
    }
}

void source_files() {
    std::string rules;
    std::string rows;
    std::string soundscapes;
    for (int i = 0; i < 1'000; ++i) {
        rules += fmt::format("g{0} folder{0}/ \"\" \"\" \"\" \"\" {0} 1 1 50 20\n", i);
        rows += fmt::format("g{} 0.9\n", i);
    }
    for (int i = 0; i < 10'000; ++i) {
        soundscapes += fmt::format(
            "s{} {{ playlooping {{ wave folder7/a.wav volume 0.5 }} playsoundscape s0 }}\n", i + 1);
    }
    Studio studio("world = { mixers = 'm.txt', soundscapes = 's.txt' }");
    studio.file("m.txt", fmt::format("GROUPRULES {{\n{}}} Default_Mix {{\n{}}}", rules, rows))
        .file("s.txt", soundscapes + "s0 { dsp 5 }")
        .sound("folder7/a.wav", {noise(2)});
    print_row("1000 mix groups and 10000 soundscapes: `check`",
              median_milliseconds(5, [&] { run_or_throw({"check", studio.scene()}); }), "ms");
    const std::string script = studio.write("walk.jsonl", standing({naming("soundscape", "s9")}).text);
    print_row(
        "The same: `render` of 60 s",
        median_milliseconds(
            3,
            [&] { run_or_throw({"render", studio.scene(), script, "-o", "/dev/null", "--seconds", "60"}); }),
        "ms");
}

}  // namespace
}  // namespace roomtone::test

int main(int argc, char** argv) {
    using namespace roomtone::test;
    try {
        fmt::print("| What | Measured |\n|---|---|\n");
        for (const auto& [name, benchmark] : {std::pair{"long-file", &long_file},
                                              {"demo", demo_city},
                                              {"snapshots", large_snapshots},
                                              {"scenes", large_scenes},
                                              {"zones", many_zones},
                                              {"rays", many_rays},
                                              {"swarms", swarms},
                                              {"source", source_files},
                                              {"devices", devices},
                                              {"tuning", tuning}}) {
            if (argc == 1 || std::string_view(argv[1]) == name) {
                benchmark();
            }
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "roomtone-bench: %s\n", error.what());
        return 1;
    }
}
