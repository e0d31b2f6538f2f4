#include "io/wire/script.h"

#include <algorithm>

#include <doctest/doctest.h>

#include "support/folder.h"

namespace roomtone::test {
namespace {

struct Read {
    explicit Read(std::string_view text)
        : lines(wire::read_script(Folder().write("walk.jsonl", text), diagnostics)) {}

    Diagnostics diagnostics{"walk.jsonl"};
    std::vector<wire::ScriptLine> lines;
};

TEST_CASE("a script may have a byte-order mark, CRLF, blank lines and comments, and come in any order") {
    const Read clean("{\"at\": 1, \"snapshot\": {}}\n{\"at\": 2.0, \"snapshot\": {\"height\": 3.0}}\n");
    const Read typed(
        "\xEF\xBB\xBF# A walk\r\n\r\n {\"at\": 2, \"snapshot\": {\"height\": 3}}\r\n{\"at\": 1, "
        "\"snapshot\": {}}");
    CHECK(typed.diagnostics.describe() == "");
    REQUIRE(clean.lines.size() == 2);
    CHECK(
        std::ranges::equal(clean.lines, typed.lines, {}, &wire::ScriptLine::bytes, &wire::ScriptLine::bytes));
}

TEST_CASE("every bad line of a script is reported by its number") {
    const std::string said =
        Read("{\"snapshot\": {\"hieght\": 1}}\n{\"snapshot\": {}}\n{\"at\": -1}\n{\"at\": 1,")
            .diagnostics.describe();
    CAPTURE(said);
    CHECK(said.starts_with("walk.jsonl:1: error: "));
    CHECK(contains(said, "hieght"));
    CHECK_FALSE(contains(said, "walk.jsonl:2"));
    CHECK(contains(said, "walk.jsonl:3: error: at cannot be -1"));
    CHECK(contains(said, "walk.jsonl:4: error: "));
}

}  // namespace
}  // namespace roomtone::test
