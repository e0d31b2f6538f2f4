#include <doctest/doctest.h>
#include <fmt/core.h>

#include "io/config/key_depth.h"
#include "support/live_rig.h"

namespace roomtone::test {
namespace {

std::string key_of(int parts, std::string_view part = "a") {
    std::string key(part);
    while (--parts > 0) {
        key.append(".").append(part);
    }
    return key;
}

TEST_CASE("a key that is deep enough to overflow the stack is refused, in a file and in a set") {
    CHECK(contains(Studio(fmt::format("\n{} = 1", key_of(200'000))).diagnostics(),
                   "scene.toml:2: error: a key has more than 16 parts, which is the limit"));
    const Studio empty;
    LiveRig rig(empty);
    CHECK(rig.tune(setting("signal", fmt::format("{{ {} = 1 }}", key_of(32'000)))).error != "");
}

TEST_CASE("only the dots between a key's parts count towards its depth") {
    const std::string deep = key_of(17);
    CHECK_FALSE(find_too_deep_key(key_of(16) + " = 0.5\n" + key_of(16, "b") + " = [0.5, 0.5]"));
    CHECK_FALSE(find_too_deep_key(fmt::format("# {0}\n'{0}' = \"\\\"{0}\"\nb = '''\n'{0}'''", deep)));
    for (const std::string& text :
         {fmt::format("[{}]", deep), key_of(17, "',='") + " = 1", "# it's\n" + deep + " = 1",
          R"(a = { b = '\', c = """x"""", )" + deep + " = 1 }"}) {
        CAPTURE(text);
        CHECK(find_too_deep_key(text));
    }
}

TEST_CASE("too much sound for memory is refused before any of it is decoded") {
    // At 1 kHz the file is small, and each of its names would take 114 MB.
    Studio studio;
    studio.sound("0.wav", {Samples(1'190'000)}, {Codec::pcm8, 1'000});
    std::string scene;
    for (int i = 1; i <= 20; ++i) {
        std::filesystem::create_symlink("0.wav", studio / fmt::format("{}.wav", i));
        scene += fmt::format("emitter.e{0} = {{ file = '{0}.wav', position = [0, 0, 0] }}\n", i);
    }
    studio.set_scene(scene);
    const std::string said = studio.diagnostics();
    CHECK(contains(said, R"(with "19.wav", the sounds held in memory are over the limit of 2048 MiB)"));
    CHECK_FALSE(contains(said, "20.wav"));
}

}  // namespace
}  // namespace roomtone::test
