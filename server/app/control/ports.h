#pragma once

#include <functional>
#include <string>

#include "app/control/access.h"
#include "app/control/play_loader.h"
#include "core/engine/stage.h"
#include "io/media/stream_feed.h"
#include "io/wire/answers.h"

namespace roomtone {

/// How the controller reaches whatever has a clock or a thread. The defaults are those of live play, or
/// else do the work on the spot.
struct Ports {
    /// Hands an input to the engine. One-shots and zones may be turned away, when too much is queued.
    std::function<bool(SceneInput)> submit;
    /// These are to be kept fed from now on.
    std::function<void(std::vector<StreamFeed>)> stream;
    PlayLoader::RunLoad run_load = [](const PlayLoader::Load& load, const auto& done) { done(load()); };
    std::function<void(const std::string&)> warn;
    /// Called before a report is read, for an engine that makes none unasked.
    std::function<void()> catch_up = [] {};
    /// Nothing, while the stage has not said.
    std::function<std::optional<SoundscapeWish>(Stage&)> wish = [](Stage& stage) {
        const Report& report = stage.report();
        return report.published ? std::optional(report.wish) : std::nullopt;
    };
    std::function<wire::OutputStatus()> output = [] { return wire::OutputStatus{}; };
    Access::RightOf right_of = [](std::string_view, bool) { return Right::none; };
    /// Is shown each message that has been let in and that may change the sound, before it is carried out.
    std::function<void(std::string_view bytes, const wire::Message&, const Sender&, Seconds now)> witness;
};

}  // namespace roomtone
