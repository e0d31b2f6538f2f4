#pragma once

#include "app/tune/workbench.h"
#include "io/media/file_watcher.h"

namespace roomtone {

/// Has one scene reloaded when a file that it may be made of is saved.
class Lookout {
public:
    Lookout(Workbench& bench, std::function<void(const std::string&)> warn);

    /// Call it often.
    void tick(Seconds now);

private:
    void watch_files();
    [[nodiscard]] bool matters(const std::filesystem::path& name) const;

    Workbench& bench_;
    std::function<void(const std::string&)> warn_;
    FileWatcher watcher_;
    std::set<std::filesystem::path> names_;
    /// Of the changes that have not been acted on.
    std::optional<Seconds> first_change_;
    Seconds last_change_{};
    /// What was playing when the watches were last brought up to date.
    std::pair<std::uint32_t, std::uint64_t> watched_;
    Seconds watched_at_{};
    bool warned_ = false;
};

}  // namespace roomtone
