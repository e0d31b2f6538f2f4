#include <doctest/doctest.h>
#include <fmt/format.h>

#include "core/base/random.h"
#include "support/checked_file.h"
#include "support/property.h"

namespace roomtone::test {
namespace {

void check_refused(const CheckedFile& file, std::string_view reason) {
    CHECK(file.failed);
    CHECK_MESSAGE(contains(file.messages, reason), file.messages.substr(0, 500));
}

/// Each soundscape plays the next, so many times.
std::string chain(int length, int times) {
    std::string text;
    for (int i = 0; i < length; ++i) {
        text += fmt::format("s{} {{ ", i);
        for (int time = 0; time < times; ++time) {
            text += fmt::format("playsoundscape s{} ", i + 1);
        }
        text += "}\n";
    }
    return text + fmt::format("s{} {{ dsp 1 }}", length);
}

TEST_CASE("cycles, deep nesting and soundscapes that multiply are errors") {
    check_refused(CheckedFile::of_text("#include A.txt\ns { dsp 1 }"),
                  R"(1:10: error: "A.txt" includes itself, in a cycle)");
    check_refused(CheckedFile::of_text("a { playsoundscape b }\nb { playsoundscape A }"),
                  R"(2:20: error: soundscape "A" plays itself, in a cycle)");
    check_refused(CheckedFile::of_text("s " + std::string(100'000, '{')), "nested more than 64 deep");
    check_refused(CheckedFile::of_text("MixGroups " + std::string(100'000, '{')), "nested more than 64 deep");
    check_refused(CheckedFile::of_text(chain(20'000, 1)), "soundscapes are nested more than 64 deep");
    check_refused(CheckedFile::of_text(chain(8, 100)), "the limits are 1024 and 4096");
    CHECK_FALSE(CheckedFile::of_text(chain(64, 1)).failed);
    CHECK_FALSE(CheckedFile::of_text(chain(8, 2)).failed);
}

TEST_CASE("includes that nest or multiply past their limits are errors") {
    Folder folder;
    for (int i = 0; i < 70; ++i) {
        folder.write(fmt::format("deep{}.txt", i), fmt::format("#include deep{}.txt", i + 1));
        folder.write(fmt::format("wide{}.txt", i),
                     i < 40 ? fmt::format("#include wide{0}.txt #base wide{0}.txt", i + 1) : "s { dsp 1 }");
    }
    check_refused(CheckedFile(folder / "deep0.txt"), "includes are nested more than 64 deep");
    check_refused(CheckedFile(folder / "wide0.txt"), "more than 4096 files");
}

TEST_CASE("a file in another format is refused by that format's name") {
    using namespace std::string_view_literals;
    check_refused(CheckedFile::of_text("<!-- kv3 encoding:text -->\n{ MixGroups = [] }"), "KV3");
    check_refused(CheckedFile::of_text("\xFF\xFEs\0 \0{\0}\0"sv), "UTF-16");
    check_refused(CheckedFile::of_text("Dear diary"), "holds no mixer, soundscape or manifest");
    check_refused(CheckedFile("gone.txt"), "there is no such file");
}

TEST_CASE("any jumble of Source's words is read to the end, or refused") {
    check_property(300, [](std::uint64_t seed, bool mixer) {
        constexpr auto words =
            std::to_array<std::string_view>({"{",           "{",           "}",
                                             "}",           "\"",          "\"\"",
                                             "\n",          "//",          "[$WIN32]",
                                             "[!$",         "[$]",         "s",
                                             "playlooping", "playrandom",  "rndwave",
                                             "wave",        "volume",      "playsoundscape",
                                             "name",        "origin",      "1,",
                                             "-1e999",      "0.5",         "#base",
                                             "file",        "SoundMixers", "LayerTriggers",
                                             "\xFF"});
        Random random(seed, "words");
        std::string text = mixer ? "MixGroups { s \"\" } " : "s { dsp 1 } ";
        for (int i = 0; i < 60; ++i) {
            text += fmt::format("{}{}", words.at(random.next() % words.size()),
                                random.next() % 4 == 0 ? "" : " ");
        }
        const CheckedFile file = CheckedFile::of_text(text);
        RC_ASSERT(file.failed || file.counts.size() == 5);
    });
}

}  // namespace
}  // namespace roomtone::test
