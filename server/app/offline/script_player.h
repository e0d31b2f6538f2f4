#pragma once

#include "app/control/timekeeper.h"
#include "app/offline/player.h"
#include "app/tune/tuner.h"
#include "io/wire/script.h"

namespace roomtone {

/// Plays a script. Its game never times out.
class ScriptPlayer final : public Player {
public:
    struct Options {
        Layout layout = quad_layout;
        std::uint64_t seed = 0;
        /// What warnings call the script.
        std::string script_name;
        Warn warn;
        /// What the clock on the wall shows at the start.
        WeekTime time;
    };

    ScriptPlayer(LoadedScene scene, std::vector<wire::ScriptLine> script, const Options& options)
        : ScriptPlayer(alone(std::move(scene)), std::move(script), options) {}
    ScriptPlayer(std::vector<LoadedScene> scenes, std::vector<wire::ScriptLine> script,
                 const Options& options);

    [[nodiscard]] wire::Status status() override { return controller_.status(); }

private:
    Result<> cue() override;

    std::vector<wire::ScriptLine> script_;
    std::string script_name_;
    Controller controller_;
    Tuner tuner_;
    Timekeeper timekeeper_;
    std::size_t next_line_ = 0;
};

}  // namespace roomtone
