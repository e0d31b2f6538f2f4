#include <regex>

#include <doctest/doctest.h>

#include "support/folder.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

std::string version_in(const char* file) {
    const std::string text = contents_of(in_project(file));
    std::smatch found;
    REQUIRE(
        std::regex_search(text, found, std::regex(R"((Roomtone VERSION |\nversion = ")(\d+\.\d+\.\d+))")));
    return found[2];
}

// Each of the two can be copied out and built with no other folder, so each states the version itself.
TEST_CASE("the C library and the Python package have the daemon's version") {
    CHECK(version_in("clients/c/CMakeLists.txt") == version_in("CMakeLists.txt"));
    CHECK(version_in("clients/python/pyproject.toml") == version_in("CMakeLists.txt"));
}

}  // namespace
}  // namespace roomtone::test
