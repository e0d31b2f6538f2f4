/// Long files, and many short ones.

#include "bench/parts.h"
#include "bench/tuned_daemon.h"
#include "support/studio.h"

namespace roomtone::test::bench {
namespace {

void drop_from_page_cache(const std::string& file) {
    std::ignore = run({"dd", "of=" + file, "oflag=nocache", "conv=notrunc,fdatasync", "count=0"});
}

void long_file() {
    Studio studio;
    const auto megabytes_to_play = [&] {
        const TunedDaemon daemon(studio.scene(), studio);
        play_until(daemon, 2);
        return peak_megabytes(daemon);
    };
    print_row("An empty scene: memory", megabytes_to_play(), "MB");

    constexpr int rate = 44'100;
    studio.set_scene("bed.all = { file = 'long.wav', gain_db = -12 }");
    studio.sound("long.wav", Channels(18, noise(10, 1, rate)),
                 {.codec = Codec::pcm16, .rate = rate, .times = 180});
    const std::string what = "A 30-minute, 18-channel WAV at 44.1 kHz";
    print_row(
        what + ": from launch to the engine playing, with a cold cache",
        median_of(5,
                  [&] {
                      drop_from_page_cache(studio / "long.wav");
                      return milliseconds_for([&] { play_until(TunedDaemon(studio.scene(), studio), 0); });
                  }),
        "ms");
    print_row(what + ": memory", megabytes_to_play(), "MB");
}

void many_clips() {
    for (const auto& [count, rate] : {std::pair{1'000, 44'100}, {1'000, 48'000}, {10'000, 48'000}}) {
        Studio studio("swarm.s = { kind = 'pedestrian', clips = 'voices' }");
        studio.sound("voices/0.wav", {noise(0.5, 1, rate)}, {.codec = Codec::pcm16, .rate = rate});
        for (int i = 1; i < count; ++i) {
            std::filesystem::create_hard_link(studio / "voices/0.wav",
                                              studio / fmt::format("voices/{}.wav", i));
        }
        print_cost(fmt::format("{} clips of 0.5 s at {} kHz: `check`", count, rate / 1'000.0),
                   {{"check", studio.scene()}, count > 1'000 ? 1 : 3});
    }
}

void swarms() {
    Studio studio(
        "world.max_voices = 16384\nswarm.s = { kind = 'pedestrian', clips = 'voices', vary_pitch = 0.1, "
        "gain_db = -20 }");
    for (int i = 0; i < 400; ++i) {
        studio.sound(fmt::format("voices/{}.wav", i), {noise(2, i)});
    }
    print_cost("A swarm of 400 clips of 2 s: `check`", {{"check", studio.scene()}});
    for (const int members : {100, 100'000}) {
        const std::string script = studio.write("walk.jsonl", standing({panicking(members)}).text);
        print_cost(fmt::format("That swarm with {} members, on up to 2048 voices: `render` of 10 s", members),
                   {{"render", studio.scene(), script, "-o", "/dev/null", "--seconds", "10"}, 1});
    }
}

}  // namespace

void sounds() {
    long_file();
    many_clips();
    swarms();
}

}  // namespace roomtone::test::bench
