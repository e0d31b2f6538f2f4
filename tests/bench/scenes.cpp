/// Scenes with a great many of one thing.

#include "bench/parts.h"
#include "bench/timing.h"
#include "support/studio.h"

namespace roomtone::test::bench {
namespace {

/// `pattern` that many times, with {0} its number, and {1} and {2} its place on a grid.
std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += fmt::format(fmt::runtime(pattern), i, i % 100 * 10, i / 100 * 10) + '\n';
    }
    return text;
}

std::string walk(int seconds, Vec3 from) {
    Script script;
    for (int frame = 0; frame < 60 * seconds; ++frame) {
        script.at(frame / 60.0,
                  snapshot({listener(from + Vec3{frame / 10.0, 0, 0}), naming("soundscape", "s9")}));
    }
    return script.text;
}

void time_render(const std::string& what, Studio& studio, int seconds, Vec3 from = {0, 50, 0}) {
    print_cost(fmt::format("{}: `render` of a {} s walk", what, seconds),
               {{"render", studio.scene(), studio.write("walk.jsonl", walk(seconds, from)), "-o", "/dev/null",
                 "--seconds", std::to_string(seconds)}});
}

void many_tables(Studio& studio, int count) {
    const std::string zones = repeated(
        count, "zone.z{0} = {{ sphere = {{ center = [{1}, {2}, 0], radius = 4 }}, exterior_volume = 0.5 }}");
    const auto emitters = [](int many, const std::string& more) {
        return repeated(many,
                        "emitter.e{0} = {{ position = [{1}, {2}, 0], falloff = [2, 30], " + more + " }}");
    };
    const auto check = [&](std::string_view what, const std::string& scene, int status = 0) {
        studio.set_scene(scene);
        print_cost(fmt::format("{} {}: `check`", count, what), {{"check", studio.scene()}, 3, status});
    };
    check("zones and as many emitters", zones + emitters(count, "file = 'a.wav'"));
    time_render(fmt::format("{} zones and as many emitters", count), studio, 10);
    check("branches, each with an emitter",
          emitters(count, "file = 'a.wav', branch = 'b{0}'") +
              repeated(count, "[[branch]]\nname = 'b{0}'\nshare.var.v{0} = [[0, 0], [1, 1]]"));
    check("emitters that misspell their zone and their file",
          zones + emitters(count, "file = 'a{0}.wav', zone = 'zz{0}'"), 1);

    studio.set_scene(zones + emitters(100, "file = 'a.wav'"));
    time_render(fmt::format("{} zones and 100 emitters", count), studio, 60, {});
    // Their bounding boxes all hold the listener.
    studio.set_scene(
        emitters(100, "file = 'a.wav'") +
        repeated(count,
                 "zone.z{0}.prism.points = [[-{0}, -20000], [-{0}.5, -20000], [20{0:03}.5, 20000], "
                 "[20{0:03}, 20000]]"));
    time_render(fmt::format("{} long, thin, diagonal zones and 100 emitters", count), studio, 10, {});
}

void object_loops(Studio& studio, int events, int objects) {
    studio.set_scene(repeated(events, "event.v{0} = {{ clips = 'a.wav', loop = true, max_voices = 2 }}"));
    std::vector<std::string> listed(objects);
    for (int i = 0; i < objects; ++i) {
        listed[i] = fmt::format(R"({{"id": "{}", "position": {{"x": {}, "y": {}}}, "loop": "v{}"}})", i,
                                i % 100, i / 100, i % events);
    }
    const Script script = standing({fmt::format(R"("objects": [{}])", fmt::join(listed, ","))});
    print_cost(fmt::format("{} looping events on {} objects: `render` of 10 s", events, objects),
               {{"render", studio.scene(), studio.write("objects.jsonl", script.text), "-o", "/dev/null",
                 "--seconds", "10"}});
}

/// Subnormal numbers in a dying tail would make the silence the slower.
void reverb_in_silence(Studio& studio) {
    studio.set_scene(
        "world.reverb = 'long'\nreverb.long.decay = 5\nbed.a = { file = 'a.wav', send = 1, "
        "when.var.on = [[0, 0], [1, 1]] }");
    for (const int until : {600, 1}) {
        const Script script = standing({variable("on", 1)}).at(until, snapshot({variable("on", 0)}));
        print_cost(fmt::format("A reverb that is fed for {} s: `render` of 600 s", until),
                   {{"render", studio.scene(), studio.write("fed.jsonl", script.text), "-o", "/dev/null",
                     "--seconds", "600"}});
    }
}

void source_files() {
    Studio studio("world = { mixers = 'm.txt', soundscapes = 's.txt' }");
    studio
        .file("m.txt", fmt::format("GROUPRULES {{\n{}}} Default_Mix {{\n{}}}",
                                   repeated(1'000, R"(g{0} folder{0}/ "" "" "" "" {0} 1 1 50 20)"),
                                   repeated(1'000, "g{0} 0.9")))
        .file("s.txt",
              repeated(10'000,
                       "s{0} {{ playlooping {{ wave folder7/a.wav volume 0.5 }} playsoundscape room }}") +
                  "room { dsp 5 }")
        .sound("folder7/a.wav", {noise(2)});
    const std::string what = "1000 mix groups and 10000 soundscapes";
    print_cost(what + ": `check`", {{"check", studio.scene()}});
    time_render(what, studio, 60);
}

}  // namespace

void scenes() {
    Studio studio;
    studio.sound("a.wav", {noise(2)});
    for (const int count : {1'000, 10'000}) {
        many_tables(studio, count);
    }
    object_loops(studio, 30, 300);
    object_loops(studio, 300, 3'000);
    reverb_in_silence(studio);
    source_files();
}

}  // namespace roomtone::test::bench
