#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include "support/folder.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;

/// What each module may include, along with whatever those may.
const std::map<std::string, std::vector<std::string>> may_include{
    {"core/base", {}},
    {"core/dsp", {"core/base"}},
    {"core/model", {"core/base"}},
    {"core/sense", {"core/model"}},
    {"core/resolve", {"core/sense"}},
    {"core/render", {"core/model", "core/dsp"}},
    {"core/engine", {"core/resolve", "core/render"}},
    {"io/config", {"core/model", "core/dsp"}},
    {"io/media", {"core/model", "core/dsp"}},
    {"io/wire", {"core/model", "roomtone/v1"}},
    {"io/net", {"core/base"}},
    {"io/device", {"core/dsp"}},
    {"app/load", {"io/config", "io/media", "io/wire", "core/engine"}},
    {"app/intake", {"io/wire", "core/engine"}},
    {"app/control", {"app/load", "app/intake"}},
    {"app/tune", {"app/control"}},
    {"app/record", {"app/tune"}},
    {"app/offline", {"app/record"}},
    {"app/daemon", {"app/record", "io/net", "io/device"}},
    {"app/cli", {"app/offline", "app/daemon", "bank"}},
    {"bank", {"io/config", "io/media"}},
    {"roomtone/v1", {}},
};

bool allowed(const std::string& module, const std::string& header) {
    return header.starts_with(module + '/') ||
           std::ranges::any_of(may_include.at(module),
                               [&](const std::string& lower) { return allowed(lower, header); });
}

struct Include {
    std::string file;  ///< From the folder that was searched.
    std::string header;
    bool ours = false;
};

std::vector<Include> includes_under(const fs::path& folder) {
    std::vector<Include> includes;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(in_project(folder))) {
        const fs::path& path = entry.path();
        std::ifstream file(path.extension() == ".h" || path.extension() == ".cpp" ? path : "");
        for (std::string line; std::getline(file, line);) {
            if (const std::string_view start = "#include "; line.starts_with(start)) {
                const std::size_t name = start.size() + 1;
                includes.push_back({path.lexically_relative(in_project(folder)),
                                    line.substr(name, line.find_first_of("\">", name) - name),
                                    line[start.size()] == '"'});
            }
        }
    }
    REQUIRE(includes.size() > 10);
    return includes;
}

TEST_CASE("each module includes only the modules below it") {
    REQUIRE(allowed("app/daemon", "core/base/units.h"));
    REQUIRE_FALSE(allowed("core/sense", "core/dsp/block.h"));

    for (const Include& include : includes_under("server")) {
        INFO(include.file, " includes ", include.header);
        const std::string module = include.file.substr(0, include.file.find('/', include.file.find('/') + 1));
        CHECK((!include.ours || allowed(module, include.header)));
    }
    for (const Include& include : includes_under("tools/bank")) {
        INFO(include.file, " includes ", include.header);
        CHECK((!include.ours || allowed("bank", include.header)));
    }
}

TEST_CASE("a client includes only itself, the protocol and the game library's public headers") {
    for (const Include& include : includes_under("clients")) {
        INFO(include.file, " includes ", include.header);
        const std::string client = include.file.substr(0, include.file.find('/') + 1);
        CHECK((!include.ours || include.header.starts_with(client) ||
               include.header.starts_with("roomtone/v1/") ||
               include.header.starts_with("roomtone/roomtone.h")));
    }
}

TEST_CASE("the engine has no thread, lock, stream or socket") {
    const std::set<std::string> forbidden{"thread",  "mutex",    "future", "condition_variable",
                                          "fstream", "iostream", "cstdio", "unistd.h"};
    for (const Include& include : includes_under("server/core")) {
        INFO(include.file, " includes ", include.header);
        const bool outside_world = forbidden.contains(include.header) || include.header.starts_with("asio") ||
                                   include.header.starts_with("spdlog");
        CHECK((!outside_world || include.file == "base/files.cpp"));
    }
}

}  // namespace
}  // namespace roomtone::test
