#include "app/offline/script_player.h"

namespace roomtone {

ScriptPlayer::ScriptPlayer(LoadedScene scene, std::vector<wire::ScriptLine> script, Options options)
    : scene_(std::move(scene)),
      script_(std::move(script)),
      options_(std::move(options)),
      engine_(scene_.prepared, options_.layout, options_.seed),
      report_(scene_.prepared.scene),
      controller_(scene_.prepared.scene, Seconds::max(), options_.seed, ports()) {}

Controller::Ports ScriptPlayer::ports() {
    return {
        .submit =
            [this](Input input) {
                engine_.apply(input);
                return true;
            },
        .run_load = [](const PlayLoader::Load& load, const auto& done) { done(load()); },
        .warn = options_.warn,
        .report = [this]() -> const Report& {
            engine_.report(report_);
            return report_;
        },
        .wish = [this] { return engine_.wish(); },
        .output = [this] { return wire::OutputStatus{"file", std::string(options_.layout.name)}; },
    };
}

Result<> ScriptPlayer::render(Block& out) {
    // A line is heard from the first block that starts at or after its time, give or take rounding.
    for (; next_line_ < script_.size() && script_[next_line_].at <= time() + Seconds{1e-9}; ++next_line_) {
        const wire::ScriptLine& line = script_[next_line_];
        controller_.receive(line.bytes, {.label = fmt::format("{}:{}: ", options_.script_name, line.number)},
                            line.at);
    }
    // Any ring that is a sixteenth full holds more than a block can read.
    for (StreamFeed& feed : scene_.feeds) {
        if (auto filled = feed.fill_to(1.0 / 16, options_.warn); !filled) {
            return filled;
        }
    }
    controller_.tick(time());
    engine_.render(out);
    ++blocks_;
    return {};
}

}  // namespace roomtone
