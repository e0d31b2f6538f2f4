#pragma once

#include <deque>

#include "app/tune/revision.h"
#include "io/config/draft.h"

/// The things that change a scene while it plays. Each reads the disk, and may run on any thread.
namespace roomtone::edits {

/// All that a designer has done to one scene.
struct Work {
    /// What takes back one `set`.
    struct Step {
        std::string path;
        std::optional<std::string> value;
    };

    static constexpr std::size_t most_steps = 1'000;

    /// Past the limit, the oldest is forgotten.
    void remember(Step step);

    Draft draft;
    Holds holds;
    std::deque<Step> undo;
};

struct Outcome {
    /// What was done, or why nothing was.
    Result<std::string> said;
    std::optional<Work> work;
    /// With a build that has an edition, if there is a new version to play.
    Revision revision;
    std::optional<Build> build;
    std::vector<std::string> warnings;
};

/// `value` is as the user typed it.
[[nodiscard]] Outcome set(Work work, const Footing& footing, const std::string& path,
                          const std::string& value, bool continues);
[[nodiscard]] Outcome undo(Work work, const Footing& footing);
[[nodiscard]] Outcome revert(Work work, const Footing& footing);
[[nodiscard]] Outcome hold(Work work, const Footing& footing, const wire::Hold& hold, bool release);
[[nodiscard]] Outcome save(Work work, const Footing& footing);

/// Reads the files again, and puts the tweaks on top. Unless it is `forced`, there is no new version if
/// nothing has changed.
[[nodiscard]] Outcome reload(const Work& work, const Footing& footing, bool forced);
/// Puts tweaks from an earlier run on top of the scene. It cannot fail: at worst all are set aside.
[[nodiscard]] Outcome restore(const Work& work, const Footing& footing, const std::vector<Tweak>& tweaks);

}  // namespace roomtone::edits
