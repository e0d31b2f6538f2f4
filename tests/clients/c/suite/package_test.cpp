#include <algorithm>
#include <set>
#include <sstream>

#include <doctest/doctest.h>

#include "clients/c/rig/game.h"
#include "support/daemon.h"
#include "support/jack_server.h"
#include "support/output_of.h"
#include "support/project.h"

namespace roomtone::test {
namespace {

/// The package, in another place than the one that it was installed to.
struct Installation : Folder {
    Installation() {
        output_of({"cmake", "--install", built("../clients/c"), "--component", "client", "--prefix",
                   *this / "first"});
        std::filesystem::rename(*this / "first", prefix);
    }

    std::string prefix = *this / "moved";
};

bool skip_if_sanitized() {
    return skip_if(sanitized(), "a sanitized library needs its runtime");
}

TEST_CASE("the shared library exports the header's functions and nothing else, and needs only the runtimes") {
    if (skip_if_sanitized()) {
        return;
    }
    const std::string library = built("../lib/libroomtone.so");
    const std::string declared =
        output_of({"sh", "-c", R"(grep -Po '^ROOMTONE_API .* \K\w+(?=\()' "$0" | LC_ALL=C sort)",
                   in_project("clients/c/include/roomtone/roomtone.h")});
    REQUIRE(contains(declared, "roomtone_commit\n"));
    CHECK(output_of({"nm", "--dynamic", "--defined-only", "--just-symbols", library}, {"LC_ALL=C"}) ==
          declared);

    std::istringstream headers(output_of({"objdump", "-p", library}));
    const std::set<std::string> runtimes{"libc", "libm", "libgcc_s"};
    std::string soname;
    for (std::string word, name; headers >> word;) {
        if (word == "SONAME") {
            headers >> soname;
        } else if (word == "NEEDED" && headers >> name) {
            CHECK_MESSAGE((runtimes.contains(name.substr(0, name.find('.'))) || name.starts_with("ld-")),
                          name);
        }
    }
    CHECK(soname == "libroomtone.so.0");
}

TEST_CASE("the headers are C99 and C++11, and the example is under 50 lines") {
    const std::string include = in_project("clients/c/include");
    for (const auto& [language, standard, header] : {std::tuple{"c", "-std=c99", "/roomtone/roomtone.h"},
                                                     {"c++", "-std=c++11", "/roomtone/roomtone.hpp"}}) {
        output_of({"cc", "-x", language, standard, "-pedantic", "-Wall", "-Wextra", "-Wpadded", "-Werror",
                   "-fsyntax-only", "-I", include, include + header});
    }
    CHECK(std::ranges::count(contents_of(in_project("clients/c/examples/walk.c")), '\n') == Near{25, 24});
}

TEST_CASE("the example, built outside the checkout against the installed package, is heard") {
    if (skip_if_sanitized() || skip_without(is_installed("jackd"), "the jackd2 package")) {
        return;
    }
    Installation game;
    const std::string source = game.write("walk.c", contents_of(in_project("clients/c/examples/walk.c")));
    game.write("CMakeLists.txt", contents_of(in_project("tests/clients/c/consumer/CMakeLists.txt")));
    output_of({"cmake", "-G", "Ninja", "-S", game.path(), "-B", game.path(), "-DSOURCE=" + source,
               "-DCMAKE_PREFIX_PATH=" + game.prefix});
    output_of({"cmake", "--build", game.path()});
    output_of({"sh", "-ec", R"sh(cd "$0"
                  cc walk.c -o shared $(pkg-config --cflags --libs roomtone) -lm \
                      -Wl,-rpath,"$(pkg-config --variable=libdir roomtone)"
                  cc walk.c -o static $(pkg-config --cflags --static --libs roomtone |
                      sed 's/-lroomtone/-l:libroomtone.a/') -lm)sh",
               game.path()},
              {"PKG_CONFIG_PATH=" + game.prefix + "/lib/pkgconfig"});

    const Town town;
    const JackServer jack;
    for (const std::string program : {"with_client", "with_client_static", "shared", "static"}) {
        CAPTURE(program);
        CHECK(contains(output_of({"objdump", "-p", game / program}), "libroomtone") !=
              program.ends_with("static"));
        Daemon daemon(town.scene(), {"--device", "JACK"}, jack.environment());
        const Process walk({game / program, std::to_string(daemon.port()), "600"});
        REQUIRE(eventually([&] { return daemon.status().signals.at("indoor") > 0.9; }));
        CHECK(daemon.status().audible_game == "walk");
        // The rain's tone, which only the example's variable turns up.
        CHECK(jack.capture(1).gain_db(300) > -20);
        CHECK(daemon.stop() == 0);
    }
}

}  // namespace
}  // namespace roomtone::test
