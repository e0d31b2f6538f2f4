#pragma once

#include "app/control/stage_manager.h"

namespace roomtone {

/// Stands in while there is no game, as each scene's [alone] says. What it does depends only on the scene and
/// on the times that it is told, so a recording needs nothing more in order to repeat it.
class Understudy {
public:
    using Warn = std::function<void(const std::string&)>;

    explicit Understudy(Warn warn) : warn_(std::move(warn)) {}

    /// The scene that should play: the one that does, unless it would fall silent and `first` would not.
    [[nodiscard]] static StageManager& choose(StageManager& playing, StageManager& first);

    /// Call it often, also while a game plays, since the script's time runs on.
    void cover(StageManager& scene, Seconds now);

private:
    void perform(const wire::Routine& routine, StageManager& scene, Seconds from, Seconds now);

    Warn warn_;
    /// All that was due by then has been dealt with.
    Seconds covered_{-1};
    /// The one that is being played.
    std::shared_ptr<const wire::Routine> routine_;
};

}  // namespace roomtone
