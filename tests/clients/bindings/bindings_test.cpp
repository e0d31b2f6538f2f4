#include <algorithm>
#include <filesystem>

#include <doctest/doctest.h>

#include "support/daemon.h"
#include "support/jack_server.h"
#include "support/project.h"
#include "support/studio.h"

namespace roomtone::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Debian's own, which has Debian's setuptools.
const std::string system_python = "/usr/bin/python3";

std::string beside_this(const std::string& file) {
    return in_project("tests/clients/bindings") / file;
}

bool skip_without_python() {
    return skip_without(fs::exists(system_python) &&
                            run({system_python, "-c", "import numpy, setuptools, wheel, pip"}).status == 0,
                        "the python3-numpy, python3-pip and python3-wheel packages");
}

bool skip_without_mono() {
    return skip_without(is_installed("mcs"), "the mono-mcs package");
}

bool skip_without_jack() {
    return skip_without(is_installed("jackd"), "the jackd2 package");
}

void succeed(const Words& command, const Words& environment = {}) {
    Process process(command, environment);
    const int status = process.wait();
    INFO(process.out(), process.err());
    REQUIRE(status == 0);
}

/// A folder outside the checkout, with the library installed in it.
class Workshop : public Folder {
public:
    Workshop() {
        succeed({"cmake", "--install", built(".."), "--component", "client", "--prefix", path()});
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path())) {
            if (entry.path().filename() == "libroomtone.so") {
                library_ = entry.path();
            }
        }
        REQUIRE(fs::exists(library_));
    }

    /// Returns the Python that has the package. Its library is the installed one, or one that pip builds.
    [[nodiscard]] std::string install_python(bool build_library = false) const {
        fs::copy(in_project("clients/python"), *this / "python", fs::copy_options::recursive);
        fs::remove_all(*this / "python/build");
        if (build_library) {
            fs::copy(in_project("clients/c"), *this / "c", fs::copy_options::recursive);
        }
        succeed({system_python, "-m", "venv", "--system-site-packages", "--without-pip", *this / "venv"});
        std::string python = *this / "venv/bin/python";
        // A debug build is the quickest to make.
        succeed({python, "-m", "pip", "install", "--no-index", "--no-build-isolation", *this / "python"},
                {"ROOMTONE_LIBRARY=" + (build_library ? "" : library_.string()), "CMAKE_BUILD_TYPE=Debug"});
        return python;
    }

    /// Compiles the binding and then a program, and returns the command that runs it.
    [[nodiscard]] Words compile_csharp(const fs::path& source, const Words& arguments = {}) const {
        const std::string binding = *this / "Roomtone.Managed.dll";
        const std::string program = *this / (source.stem().string() + ".exe");
        succeed({"mcs", "-langversion:7.2", "-warn:4", "-warnaserror", "-unsafe", "-optimize",
                 "-target:library", "-doc:" + *this / "Roomtone.Managed.xml", "-nowarn:1591",
                 "-out:" + binding, "-recurse:" + in_project("clients/csharp/Roomtone/*.cs").string()});
        succeed({"mcs", "-langversion:7.2", "-warn:4", "-warnaserror", "-r:" + binding, "-out:" + program,
                 source});
        Words command{"env", "LD_LIBRARY_PATH=" + library_.parent_path().string(), "mono", program};
        command.append_range(arguments);
        return command;
    }

private:
    fs::path library_;
};

/// Each thing that the examples send has a tone of its own.
struct Tunnel : Studio {
    Tunnel() : Studio(contents_of(beside_this("tunnel.toml"))) {
        tone("rain.wav", 300).tone("people.wav", 500).tone("inside.wav", 700).tone("snow.wav", 900);
    }
};

void check_walk_is_heard(Words command) {
    const Tunnel tunnel;
    const JackServer jack;
    Daemon daemon(tunnel.scene(), {"--device", "JACK"}, jack.environment());
    CHECK(jack.capture(1).peak_db() == silence_db);

    command.insert(command.end(), {std::to_string(daemon.port()), "300"});
    Process walk(command);
    const bool settled = eventually([&] {
        Reading status = daemon.status();
        return walk.has_ended() || (status.gains["bed.rain"] > 0.59 && status.gains["bed.people"] > 0.99 &&
                                    status.gains["bed.inside"] > 0.99);
    });
    REQUIRE(walk.err() == "");
    REQUIRE(settled);

    const Recording heard = jack.capture(1).speakers({front_left});
    // A mono bed has a quarter of its power in each speaker.
    CHECK(heard.gain_db(300) == Near{amplitude_db(0.6 / 2), 0.3});
    CHECK(heard.gain_db(500) == Near{amplitude_db(0.5), 0.3});
    CHECK(heard.gain_db(700) == Near{amplitude_db(0.5), 0.3});
    CHECK(heard.gain_db(900) < -50);
    CHECK(daemon.status().audible_game == "walk");
    CHECK(daemon.stop() == 0);
}

TEST_CASE("the C# example is heard") {
    if (!skip_without_mono() && !skip_without_jack()) {
        const Workshop shop;
        check_walk_is_heard(shop.compile_csharp(in_project("clients/csharp/examples/Walk.cs")));
    }
}

TEST_CASE("the Python example is heard") {
    if (!skip_without_python() && !skip_without_jack()) {
        const Workshop shop;
        check_walk_is_heard({shop.install_python(), shop / "python/examples/walk.py"});
    }
}

TEST_CASE("pip builds the library when it is given none") {
    if (!skip_without_python()) {
        const Workshop shop;
        succeed({shop.install_python(true), "-B", beside_this("python_test.py"), "Scripts"});
    }
}

TEST_CASE("Python sends, reads and refuses what it should") {
    if (!skip_without_python()) {
        const Workshop shop;
        const Tunnel tunnel;
        const Daemon daemon(tunnel.scene());
        succeed({shop.install_python(), "-B", beside_this("python_test.py")},
                {"PORT=" + std::to_string(daemon.port()), "WEB_PORT=" + std::to_string(daemon.web_port())});
    }
}

TEST_CASE("C# reads and refuses what it should, makes no garbage, and ends with its domain") {
    if (!skip_without_mono()) {
        const Workshop shop;
        const Tunnel tunnel;
        const Daemon daemon(tunnel.scene());
        succeed(shop.compile_csharp(beside_this("Checks.cs"), {std::to_string(daemon.port())}));
    }
}

TEST_CASE("both bindings agree with the header, and write the same script") {
    if (!skip_without_python() && !skip_without_mono()) {
        const Workshop shop;
        succeed(shop.compile_csharp(beside_this("Mirror.cs"), {shop / "csharp.txt", shop / "csharp.jsonl"}));
        succeed({shop.install_python(), "-B", beside_this("mirror_test.py")},
                {"WORKSHOP=" + shop.path().string()});
    }
}

TEST_CASE(
    "an installation has all that the clients' pages link to, and its Python example runs where it lies") {
    if (skip_if(sanitized(), "a sanitized library needs its runtime") || skip_without_python()) {
        return;
    }
    const Folder folder;
    succeed({"cmake", "--install", built(".."), "--prefix", folder / "first"});
    fs::rename(folder / "first", folder / "moved");
    const fs::path share = folder / "moved/share";
    for (const char* const page : {"games.md", "protocol.md", "c-library.md", "luanti.md", "demo.md"}) {
        const fs::path docs = share / "doc/roomtone/docs";
        const std::string text = contents_of(docs / page);
        REQUIRE(contains(text, "](../"));
        for (std::size_t at = text.find("](../"); at != std::string::npos; at = text.find("](../", at)) {
            at += 2;
            const std::string link = text.substr(at, text.find(')', at) - at);
            CHECK_MESSAGE(fs::exists(docs / link), link);
        }
    }

    const Studio empty;
    const Daemon daemon(empty.scene());
    const fs::path python = share / "roomtone/clients/python";
    const Process walk({system_python, python / "examples/walk.py", std::to_string(daemon.port()), "600"},
                       {"PYTHONPATH=" + (python / "src").string()});
    CHECK(eventually([&] { return daemon.status().audible_game == "walk"; }));
}

TEST_CASE("the guide quotes each example whole, and each is under 50 lines") {
    const std::string guide = contents_of(in_project("docs/games.md"));
    for (const std::string file :
         {"c/examples/walk.c", "csharp/examples/Walk.cs", "python/examples/walk.py"}) {
        CAPTURE(file);
        const std::string example = contents_of(in_project("clients/" + file));
        REQUIRE(contains(example, "rain"));
        CHECK(contains(guide, '\n' + example + "```\n"));
        CHECK(std::ranges::count(example, '\n') < 50);
    }
}

}  // namespace
}  // namespace roomtone::test
