#include "app/offline/script_player.h"

namespace roomtone {

ScriptPlayer::ScriptPlayer(std::vector<LoadedScene> scenes, std::vector<wire::ScriptLine> script,
                           const Options& options)
    : Player(options.layout, options.warn),
      script_(std::move(script)),
      script_name_(options.script_name),
      controller_(std::move(scenes), {options.layout, options.seed, Seconds::max()}, ports()),
      tuner_(controller_, {.warn = options.warn}),
      timekeeper_(controller_, [start = options.time](Seconds now) { return start.after(now); }) {}

Result<> ScriptPlayer::cue() {
    timekeeper_.tick(time());
    // A line is heard from the first block that starts at or after its time, give or take rounding.
    for (; next_line_ < script_.size() && script_[next_line_].at <= time() + Seconds{1e-9}; ++next_line_) {
        const wire::ScriptLine& line = script_[next_line_];
        controller_.receive(
            line.bytes,
            {.kind = Sender::Kind::file, .label = fmt::format("{}:{}: ", script_name_, line.number)},
            line.at);
    }
    controller_.tick(time());
    return {};
}

}  // namespace roomtone
