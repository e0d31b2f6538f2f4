#include "bank/recipe.h"

#include <set>

#include <doctest/doctest.h>

#include "bank/textures/loudness.h"
#include "support/folder.h"
#include "support/near.h"
#include "support/project.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

/// A folder in which recipes are made.
struct Kitchen : Folder {
    /// Returns what went wrong, if anything.
    std::string make(std::string_view text) {
        Diagnostics diagnostics("recipe.toml");
        const bank::Recipe recipe = bank::read_recipe(write("recipe.toml", text), diagnostics);
        if (std::string problems = diagnostics.describe(); !problems.empty()) {
            return problems;
        }
        const Result<> made = bank::synthesise(recipe, path());
        return made ? "" : made.error();
    }
};

bank::Recipe starter_recipe(const char* path) {
    Diagnostics diagnostics(path);
    bank::Recipe recipe = bank::read_recipe(in_project(path), diagnostics);
    REQUIRE(diagnostics.describe() == "");
    return recipe;
}

TEST_CASE("loudness is the standard's, and every channel counts the same") {
    const Samples tone = sine({.hz = 997, .peak = 0.1});
    CHECK(bank::lufs_of({tone}) == Near{-23.01, 0.05});
    CHECK(bank::lufs_of({tone, tone, tone, tone}) == Near{-16.99, 0.05});
}

TEST_CASE("each stem of a file has the loudness that its recipe gives, whatever its spectrum") {
    Kitchen kitchen;
    REQUIRE(kitchen.make(R"(file = [{ name = "a.wav", seconds = 1, stems = [
        { texture = "underwater", lufs = -28 }, { texture = "rain", lufs = -28 }, { texture = "horn", lufs = -20 }]}])") ==
            "");
    const Channels file = load_sound(kitchen / "a.wav");
    REQUIRE(file.size() == 5);
    CHECK(file[4].size() == sample_rate);
    CHECK(bank::lufs_of({file[0], file[1]}) == Near{-28, 0.05});
    CHECK(bank::lufs_of({file[2], file[3]}) == Near{-28, 0.05});
    CHECK(bank::lufs_of({file[4]}) == Near{-20, 0.05});
}

TEST_CASE("variations are numbered files in a folder, all different and equally loud") {
    Kitchen kitchen;
    REQUIRE(kitchen.make(R"(file = [{ name = "cars/honks", variations = 3, seconds = 2, stems = [
        { texture = "honk", lufs = -23 }]}])") == "");
    std::set<std::size_t> lengths;
    for (const char* const name : {"cars/honks/01.wav", "cars/honks/02.wav", "cars/honks/03.wav"}) {
        const Channels clip = load_sound(kitchen / name);
        CHECK(bank::lufs_of(clip) == Near{-23, 0.05});
        lengths.insert(clip.front().size());
    }
    CHECK(lengths.size() == 3);
    CHECK_FALSE(std::filesystem::exists(kitchen / "cars/honks/04.wav"));
}

TEST_CASE("a recipe gives the same bytes each time, until its seed changes") {
    const auto bytes_with = [](const std::string& seed) {
        Kitchen kitchen;
        REQUIRE(kitchen.make(seed + R"(
            file = [{ name = "a.wav", seconds = 0.5, stems = [{ texture = "rain" }] }])") == "");
        return contents_of(kitchen / "a.wav");
    };
    CHECK((bytes_with("") == bytes_with("seed = 1")));
    CHECK((bytes_with("") != bytes_with("seed = 2")));
}

TEST_CASE("a faulty recipe is explained, and writes nothing") {
    for (const auto& [keys, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"name = 'a/../../a.wav', stems = [{ texture = 'horn' }]", "inside the bank's folder"},
             {"name = 'a/', stems = [{ texture = 'horn' }]", "inside the bank's folder"},
             {"name = 'a', variations = 2.5, stems = [{ texture = 'horn' }]", "use a whole number"},
             {"name = 'a', variations = 100, stems = [{ texture = 'horn' }]", "from 1 to 99"},
             {"name = 'a.wav', stems = []", "at least one stem"},
             {"name = 'a.wav', stems = [{ texture = 'hron' }]", "horn"},
             {"name = 'a.wav', stems = [{ texture = 'horn', lufs = 0 }]", "would clip"},
         }) {
        INFO(keys);
        Kitchen kitchen;
        CHECK(contains(kitchen.make("file = [{ seconds = 1, " + keys + " }]"), message));
        CHECK(kitchen.names() == std::vector<std::string>{"recipe.toml"});
    }
}

TEST_CASE("the starter recipes use every texture between them") {
    std::set<const bank::Texture*> used;
    for (const char* const path : {"soundbanks/city.toml", "soundbanks/wild.toml"}) {
        const bank::Recipe recipe = starter_recipe(path);
        for (const bank::Recipe::File& file : recipe.files) {
            for (const bank::Recipe::Stem& stem : file.stems) {
                used.insert(stem.texture);
            }
        }
        // The build knows that a bank is complete by its last file.
        CHECK(contains(contents_of(in_project("soundbanks/CMakeLists.txt")), recipe.files.back().name));
    }
    CHECK(used.size() == bank::all_textures().size());
}

TEST_CASE("the city's three beds have the same power") {
    if (skip_if(sanitized(), "long renders run without sanitizers")) {
        return;
    }
    bank::Recipe recipe = starter_recipe("soundbanks/city.toml");
    recipe.files.resize(1);
    recipe.files.front().stems.resize(3);
    const Folder folder;
    REQUIRE(bank::synthesise(recipe, folder.path()));
    const Channels beds = load_sound(folder / "city18.wav");
    for (const auto& [first, end] : {std::pair{0, 4}, {4, 6}, {6, 8}}) {
        CHECK(Recording{{beds.begin() + first, beds.begin() + end}}.rms_db() == Near{-24, 0.15});
    }
}

}  // namespace
}  // namespace roomtone::test
