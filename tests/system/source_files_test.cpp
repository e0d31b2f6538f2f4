#include <fstream>
#include <set>
#include <sstream>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "app/load/scene_loader.h"
#include "support/process.h"
#include "support/project.h"
#include "support/scape_studio.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> cells_of(const std::string& line) {
    std::vector<std::string> cells;
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, '\t');) {
        cells.push_back(cell);
    }
    return cells;
}

TEST_CASE("66 real files give their expected counts, and the KV3 one is refused by name") {
    const fs::path folder = in_project("../shared/data/source");
    if (skip_without(fs::exists(folder), "../shared/data/source")) {
        return;
    }
    std::ifstream table(folder / "expected.tsv");
    std::string line;
    std::getline(table, line);
    const std::vector<std::string> columns = cells_of(line);
    int files = 0;
    for (; std::getline(table, line); ++files) {
        const std::vector<std::string> cells = cells_of(line);
        CAPTURE(cells[0]);
        const Outcome outcome = run_roomtone({"check", folder / cells[0], "--json"});
        const bool kv3 = cells[2] == "KV3-unsupported";
        CHECK(outcome.status == (kv3 ? 1 : 0));
        CHECK(contains(outcome.out, "KV3") == kv3);
        for (std::size_t i = 3; columns[i] != "quirks"; ++i) {
            const std::string count = fmt::format(R"("{}":{})", columns[i], cells[i]);
            CHECK_MESSAGE(
                (cells[i] == "-" || contains(outcome.out, count + ',') || contains(outcome.out, count + '}')),
                count);
        }
    }
    CHECK(files == 66);
}

/// Short tones in each of Source's encodings, in turn.
void make_stand_ins(const Soundscapes& soundscapes, Studio& studio) {
    constexpr std::array<Saving, 3> savings{{{.codec = Codec::pcm16, .rate = 44'100, .cue = 4'410},
                                             {.codec = Codec::pcm8, .rate = 11'025, .cue = 0},
                                             {.codec = Codec::adpcm, .rate = 22'050, .cue = 2'205}}};
    std::set<std::string> files;
    for (const Soundscape& soundscape : soundscapes) {
        for (const Soundscape::Sound& sound : soundscape.sounds) {
            for (const Soundscape::Wave& wave : sound.waves) {
                files.insert(folded(wave.file.substr(sound_characters_of(wave.file).size())));
            }
        }
    }
    std::size_t made = 0;
    for (const std::string& file : files) {
        const Saving& saving = savings.at(made++ % savings.size());
        studio.sound(
            "sound/" + file,
            {sine({.hz = 200 + 10 * static_cast<double>(made % 50), .seconds = 0.3, .rate = saving.rate})},
            saving);
    }
}

/// The longest that a listener can wait for its first sound. Nothing, if it has no sounds.
std::optional<double> longest_wait(const Soundscape& soundscape, const Soundscapes& all) {
    std::set<double> waits;
    for (const Soundscape::Sound& sound : soundscape.sounds) {
        waits.insert(sound.every ? sound.every->high / 2 : 0);
    }
    for (const Soundscape::Nested& nested : soundscape.nested) {
        if (const auto wait =
                nested.id && nested.volume.high > 0 ? longest_wait(all[*nested.id], all) : std::nullopt) {
            waits.insert(*wait);
        }
    }
    return waits.empty() ? std::nullopt : std::optional(*waits.begin());
}

TEST_CASE("each of Half-Life 2's 247 soundscapes renders") {
    const fs::path game = in_project("../shared/data/source/ReplayCoding+gametracking-tf2/hl2");
    if (skip_without(fs::exists(game), "../shared/data/source") ||
        skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    Studio studio(fmt::format("world = {{ game = '{}', sounds = 'sound' }}", game.string()));
    const LoadedScene loaded = studio.load();
    const Soundscapes& soundscapes = loaded.prepared.scene.soundscapes;
    REQUIRE(soundscapes.size() == 247);
    make_stand_ins(soundscapes, studio);

    std::vector<std::string> slots(8);
    for (int slot = 0; slot < 8; ++slot) {
        slots[slot] = fmt::format(R"("{}": {})", slot, json({20, slot * 10.0 - 35, 0}));
    }
    const std::string positions = fmt::format(R"("soundscape_positions": {{{}}})", fmt::join(slots, ","));
    int heard = 0;
    for (const Soundscape& soundscape : soundscapes) {
        CAPTURE(soundscape.name);
        const std::optional<double> wait = longest_wait(soundscape, soundscapes);
        const Take take =
            studio.render(standing({scape(soundscape.name), positions}), wait.value_or(0) + 0.6);
        CHECK(take.warnings == "");
        CHECK(take.status().soundscape == soundscape.name);
        CHECK(take.peak_db() <= -1);
        CHECK((take.peak_db() > -70) == wait.has_value());
        heard += wait ? 1 : 0;
    }
    CHECK(heard == 239);
}

}  // namespace
}  // namespace roomtone::test
