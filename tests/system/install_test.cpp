#include <regex>

#include <doctest/doctest.h>

#include "support/output_of.h"
#include "support/project.h"
#include "support/recording.h"

namespace roomtone::test {
namespace {

std::string on_one_line(const std::string& text) {
    return std::regex_replace(text, std::regex(R"(\s+)"), " ");
}

/// Holds the page to the help of `command` and of every command under it, and returns how many those are.
int check_page(const std::string& page, std::vector<std::string> command, const std::string& words) {
    command.emplace_back("--help");
    const std::string help = output_of(command);
    const std::size_t listing = std::min(help.find("Subcommands:"), help.size());

    if (command.size() > 2) {
        CAPTURE(words);
        const std::size_t start = page.find("\n   " + words);
        REQUIRE(start != std::string::npos);
        const std::string section =
            on_one_line(page.substr(start, page.find("\n   roomtone", start + 1) - start));
        const std::regex left_out("(Usage:|Positionals:|Options:|-h,--help).*");
        const std::string said = on_one_line(std::regex_replace(help.substr(0, listing), left_out, ""));
        CHECK_MESSAGE(contains(section + ' ', said), said);
    }

    int count = 1;
    const std::regex name(R"(\n  (\S+))");
    for (std::sregex_iterator found(help.begin() + static_cast<std::ptrdiff_t>(listing), help.end(), name),
         end;
         found != end; ++found) {
        command.back() = found->str(1);
        count += check_page(page, command, words + ' ' + found->str(1));
    }
    return count;
}

TEST_CASE("the man page is sound roff, and says what the help of each command does") {
    if (skip_without(is_installed("mandoc"), "mandoc")) {
        return;
    }
    Folder folder;
    const std::string roff = folder.write("roomtone.1", output_of({built("roomtone"), "man-page"}));
    CHECK(run({"mandoc", "-T", "lint", "-W", "error", roff}).out == "");
    // Bold and italics come as letters struck over others.
    const std::string page = std::regex_replace(output_of({"mandoc", "-T", "ascii", "-O", "width=999", roff}),
                                                std::regex(".\b"), "");
    CHECK(check_page(page, {built("roomtone")}, "roomtone") > 30);
}

TEST_CASE("an installation that has been moved plays the demo, and has what its scenes need") {
    if (skip_if(sanitized(), "the sound banks are built without sanitizers")) {
        return;
    }
    const Folder folder;
    output_of({"cmake", "--install", built(".."), "--component", "server", "--prefix", folder / "first"});
    std::filesystem::rename(folder / "first", folder / "moved");
    const std::string program = folder / "moved/bin/roomtone";
    const std::string scenes = folder / "moved/share/roomtone/config/";

    // The pipe ends with the daemon, which outlives the game by its fade.
    output_of({"sh", "-c", R"("$0" demo --device null --port 0 --seconds 3 --record "$1" 2>&1 | cat)",
               program, folder / "demo"});
    output_of({program, "render", scenes + "city.toml", folder / "demo", "-o", folder / "demo.wav"});
    CHECK(Recording{load_sound(folder / "demo.wav")}.rms_db() > -45);

    for (const auto& file : std::filesystem::directory_iterator(scenes)) {
        if (file.path().extension() == ".toml") {
            output_of({program, "check", file.path()});
        }
    }
    for (const char* const file : {"lib/systemd/system/roomtone@.service", "lib/sysusers.d/roomtone.conf",
                                   "share/man/man1/roomtone.1.gz", "share/doc/roomtone/docs/audio-box.md"}) {
        CHECK_MESSAGE(std::filesystem::exists(folder.path() / "moved" / file), file);
    }
}

}  // namespace
}  // namespace roomtone::test
