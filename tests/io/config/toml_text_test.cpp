#include "io/config/toml_text.h"

#include <algorithm>

#include <doctest/doctest.h>

#include "core/base/random.h"
#include "io/config/draft.h"

namespace roomtone::test {
namespace {

std::string edited(const std::string& text, const char* path, const std::optional<std::string>& value) {
    const auto result = TomlText::parse(text)->with(*parse_key_path(path), value);
    return result ? result->text() : "error: " + result.error();
}

TEST_CASE("a value is changed where it stands, however its key is written") {
    CHECK(edited("[a.b]\nx = 1 # one\n", "a.b.x", "2") == "[a.b]\nx = 2 # one\n");
    CHECK(edited("\xEF\xBB\xBF\"é\" . x = 1\r\n", "é.x", "2") == "\xEF\xBB\xBF\"é\" . x = 2\r\n");
    CHECK(edited("a = { s = \"ü\", x = [1,\n 2] }", "a.x[2]", "3") == "a = { s = \"ü\", x = [1,\n 3] }");
    CHECK(edited("[signal.\"var.rain\"]\nx = 1\n", "signal.var.rain.x", "2") ==
          "[signal.\"var.rain\"]\nx = 2\n");
    CHECK(edited("[[b]]\nname = 'p'\nx = 1\n[[b]]\nname = 'p/q'\nx = 1\n", "b.p/q.x", "2") ==
          "[[b]]\nname = 'p'\nx = 1\n[[b]]\nname = 'p/q'\nx = 2\n");
    CHECK(edited("[a.when]\nh = [1] # high\nvar.r = [2]\n", "a.when", "{ h = [1], \"var.r\" = [3] }") ==
          "[a.when]\nh = [1] # high\nvar.r = [3]\n");
}

TEST_CASE("a new key goes beside its neighbours, in their style") {
    CHECK(edited("[a]\r\n  x = 1 # one\r\n\r\n# Next.\r\n[b]\r\n", "a.y", "2") ==
          "[a]\r\n  x = 1 # one\r\n  y = 2\r\n\r\n# Next.\r\n[b]\r\n");
    CHECK(edited("bed.'a b'.x = 1\nbed.c.x = 1", "bed.a b.y", "2") ==
          "bed.'a b'.x = 1\nbed.'a b'.y = 2\nbed.c.x = 1");
    CHECK(edited("t = [{ x = 1 }, {}]", "t[1].y", "2") == "t = [{ x = 1, y = 2 }, {}]");
    CHECK(edited("t = [{ x = 1 }, {}]", "t[2].y", "2") == "t = [{ x = 1 }, { y = 2 }]");
    CHECK(edited("[a] # empty\n[b]\n", "a.y", "2") == "[a] # empty\ny = 2\n[b]\n");
    CHECK(edited("[a.b]\nx = 1", "a.c d.y", "2") == "[a.b]\nx = 1\n\n[a.\"c d\"]\ny = 2\n");
    CHECK(edited("[a]\nw.h = [1]\n", "a.w", "3") == "[a]\nw = 3\n");
    CHECK(edited("a = 1", "a.b", "2").starts_with("error"));
}

TEST_CASE("a key is taken out, and its comment stays") {
    CHECK(edited("[a]\n  x = 1\ny = 2", "a.x", {}) == "[a]\ny = 2");
    CHECK(edited("[a]\nx = 1 # why\n", "a.x", {}) == "[a]\n# why\n");
    CHECK(edited("a = { x = 1, y.z = 2 }", "a.x", {}) == "a = { y.z = 2 }");
    CHECK(edited("a = { x = 1, y.z = 2 }", "a.y", {}) == "a = { x = 1 }");
    CHECK(edited("[a]\nx = 1\n[a.b]\ny = 1\n[c]\n", "a", {}) == "[c]\n");
}

TEST_CASE("after any run of edits, each key has the value that it was given last, and no comment is lost") {
    const std::vector<std::string> paths{"a.p.x", "a.p.y", "a.q.x",    "a.q.w.h",  "a.r.x", "b.x",
                                         "b.s.x", "c.é.x", "d.t[1].x", "d.t[1].y", "top"};
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed, "edits");
        auto text = TomlText::parse(
            "# 1\r\nb.x = 0 # 2\r\nd = { t = [{ x = 0 }] }\r\n[a] # 3\r\nq = { x = 0 }\r\n\r\n[a.p]\r\n\tx = "
            "0 # 4");
        std::map<std::string, std::optional<std::string>> expected;
        for (int step = 0; step < 30; ++step) {
            const std::string& path = paths[random.next() % paths.size()];
            expected[path] = random.chance(0.3) ? std::nullopt : std::optional(std::to_string(step));
            INFO(path, " in ", text->text());
            text = text->with(*parse_key_path(path), expected[path]);
            REQUIRE(text);
            for (const auto& [each, value] : expected) {
                REQUIRE(text->value_at(*parse_key_path(each)) == value);
            }
        }
        CHECK(std::ranges::count(text->text(), '#') == 4);
        CHECK(std::ranges::count(text->text(), '\r') == std::ranges::count(text->text(), '\n'));
    }
}

TEST_CASE("tweaks that are spliced in together give the text that they give one by one") {
    const std::vector<std::string> paths{"a.p.x", "a.p.y", "a.p.z", "a.q.x", "a.q.y",
                                         "a.q",   "a.r.x", "a.r.y", "b.x",   "mixer.m.g"};
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed, "tweaks");
        const Draft file("b.x = 0 # 1\r\n[a]\r\nq = { x = 0 }\r\n[a.p]\r\n\tx = 0 # 2");
        Draft draft = file;
        std::vector<Tweak> tweaks;
        for (int step = 1; step < 7; ++step) {
            const std::string& path = paths[random.next() % paths.size()];
            const std::string value = path == "a.q" ? "{ x = 7 }" : std::to_string(step);
            if (!std::ranges::contains(tweaks, path, &Tweak::path)) {
                tweaks.push_back({path, value});
                draft = draft.with(path, value).value();
            }
        }
        const auto together = file.with_all(tweaks);
        REQUIRE(together);
        CHECK(together->text() == draft.text());
        CHECK(together->tweaks() == draft.tweaks());
        compared += static_cast<int>(tweaks.size());
    }
    CHECK(compared > 200);
}

TEST_CASE("what is typed is one value, or else text") {
    CHECK(TomlText::value_from(" -6 # quieter") == "-6");
    CHECK(TomlText::value_from("outside/park") == "\"outside/park\"");
    CHECK(TomlText::value_from("1\nx = 2") == "\"1\\nx = 2\"");
    for (const char* const path : {"", "a..b", "a.", "a[0]", "a[1", "a[1]b"}) {
        CHECK_FALSE(parse_key_path(path));
    }
}

}  // namespace
}  // namespace roomtone::test
