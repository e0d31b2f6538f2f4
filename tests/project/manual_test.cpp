#include <tuple>

#include <doctest/doctest.h>

#include "io/config/reference.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

/// The page's blocks of code in one language, joined.
std::string examples_in(const char* page, const std::string& language) {
    const std::string text = contents_of(in_project(page));
    const std::string opening = "```" + language + '\n';
    std::string examples;
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        examples += text.substr(at, text.find("```", at) - at);
    }
    REQUIRE_FALSE(examples.empty());
    return examples;
}

TEST_CASE("the page of parameters is the one that the tables make") {
    INFO("bring it up to date with: build/bin/roomtone parameters > docs/parameters.md");
    CHECK(contents_of(in_project("docs/parameters.md")) == parameter_reference());
}

TEST_CASE("the manual's scenes play its scripts, without a warning") {
    Studio studio;
    studio.numbered_city();
    for (const char* const file : {"birds/1.ogg", "owl.ogg", "voices/idle/1.ogg", "honks/1.ogg", "engine.ogg",
                                   "birds.ogg", "city.ogg", "wind.ogg"}) {
        studio.sound(file, {noise(1)}, {Codec::vorbis});
    }
    // The last two pages' scripts muffle or duck their one bed.
    for (const auto& [page, script, least_db] : {std::tuple{"README.md", "docs/protocol.md", -30},
                                                 {"docs/scenes.md", "docs/protocol.md", -30},
                                                 {"docs/zones.md", "docs/zones.md", -30},
                                                 {"docs/living-world.md", "docs/living-world.md", -30},
                                                 {"docs/acoustics.md", "docs/acoustics.md", -34},
                                                 {"docs/mixing.md", "docs/mixing.md", -34}}) {
        studio.set_scene(examples_in(page, "toml"));
        CHECK(studio.diagnostics() == "");
        const Take take = studio.render({examples_in(script, "json")}, 3.5);
        CHECK(take.warnings == "");
        CHECK(take.rms_db() > least_db);
    }
}

TEST_CASE("the manual's scene that needs no game is heard with none") {
    Studio studio(examples_in("docs/without-a-game.md", "toml"));
    studio.sound("birds.ogg", {noise(1)}, {Codec::vorbis});
    CHECK(studio.diagnostics() == "");
    CHECK(studio.render({}, 0.5).rms_db() > -34);
}

}  // namespace
}  // namespace roomtone::test
