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

TEST_CASE("the manual's scenes play its script, without a warning") {
    Studio studio;
    studio.numbered_city();
    for (const char* const file : {"birds.ogg", "city.ogg", "wind.ogg"}) {
        studio.sound(file, {noise(1)}, {Codec::vorbis});
    }
    for (const char* const page : {"README.md", "docs/scenes.md"}) {
        studio.set_scene(examples_in(page, "toml"));
        CHECK(studio.diagnostics() == "");
        const Take take = studio.render({examples_in("docs/protocol.md", "json")}, 3.5);
        CHECK(take.warnings == "");
        CHECK(take.rms_db() > -30);
    }
}

}  // namespace
}  // namespace roomtone::test
