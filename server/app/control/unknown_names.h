#pragma once

#include <set>

#include "app/control/stage_manager.h"
#include "app/control/subscriptions.h"

namespace roomtone {

/// The names that the audible game sends and the scene has no use for, and the telling of them.
class UnknownNames {
public:
    /// Gives the warning for the log, if the name is new.
    [[nodiscard]] std::optional<std::string> note(const std::string& name);
    void clear() { names_.clear(); }
    /// Someone new is listening, so the next `publish` goes through them all.
    void retell() noexcept { told_.reset(); }

    /// Warns those who have subscribed. It costs nothing unless there may be news.
    void publish(const StageManager& playing, Subscriptions& subscriptions);

    /// Those that the scene does not define.
    [[nodiscard]] const std::set<std::string>& names() const noexcept { return names_; }

private:
    std::set<std::string> names_;
    /// The scene and its vocabulary when all was last told.
    std::optional<std::pair<SceneId, std::uint64_t>> told_;
};

}  // namespace roomtone
