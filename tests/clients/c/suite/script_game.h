#pragma once

#include <doctest/doctest.h>

#include "clients/c/rig/game.h"
#include "io/wire/script.h"

namespace roomtone::test {

struct ScriptFile {
    Folder folder;
    std::string script = folder / "script.jsonl";
};

/// A game that writes a script, which shows all that it would send.
// NOLINTNEXTLINE(misc-multiple-inheritance): the file must be made before the game, and only a base is.
class ScriptGame : ScriptFile, public Game {
public:
    explicit ScriptGame(roomtone_options options = ROOMTONE_OPTIONS_INIT) : Game(writing(options, script)) {
        REQUIRE_MESSAGE(get(), error());
    }

    using ScriptFile::script;

    /// Commits, and gives the messages of that commit as the daemon reads them.
    std::vector<std::string> commit() {
        REQUIRE(roomtone_commit(*this) == ROOMTONE_OK);
        Diagnostics diagnostics(script);
        std::vector<std::string> messages;
        for (const wire::ScriptLine& line : wire::read_script(script, diagnostics)) {
            if (line.number > lines_) {
                messages.push_back(line.bytes);
            }
        }
        REQUIRE(diagnostics.count() == 0);
        lines_ += messages.size();
        return messages;
    }

private:
    static roomtone_options writing(roomtone_options options, const std::string& path) {
        options.script_path = path.c_str();
        return options;
    }

    std::size_t lines_ = 0;
};

}  // namespace roomtone::test
