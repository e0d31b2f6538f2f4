#pragma once

#include <deque>

#include "app/tune/edits.h"
#include "app/tune/tweak_store.h"

namespace roomtone {

struct TuningPorts {
    /// Runs `job` wherever it may block, and then `done` back on the control thread.
    std::function<void(std::function<void()> job, std::function<void()> done)> run =
        [](const std::function<void()>& job, const std::function<void()>& done) {
            job();
            done();
        };
    std::function<void(const std::string&)> inform = [](const std::string&) {};
    std::function<void(const std::string&)> warn;
    /// Is told of each new version, just before it is played.
    std::function<void(SceneId, const Revision&)> revised = [](SceneId, const Revision&) {};
    /// Fails, with the reason, while the engine can take no further version.
    std::function<Result<>()> has_room = [] { return Result<>{}; };
    /// Where unsaved tweaks are kept. With none, nothing is written, not even by `save`.
    std::optional<std::filesystem::path> tweak_folder;
    /// Where the last text of each scene that loaded is kept, if anywhere.
    std::optional<std::filesystem::path> last_good_folder;
};

/// Makes the changes to one scene, in order and one at a time, off the control thread.
class Workbench {
public:
    using Edit = std::function<edits::Outcome(edits::Work, const Footing&)>;
    using Conclude = std::function<void(const Result<std::string>&)>;

    /// It restores the tweaks of an earlier run at once. `ports` must outlive it.
    Workbench(StageManager& scene, const Controller::Options& options, const TuningPorts& ports);

    /// It takes the place of the last that is waiting, if that is of the same `gesture`.
    void ask(Edit edit, Conclude conclude, std::string gesture = "");
    /// Unless it is `forced`, it says nothing if nothing has changed.
    void reload(bool forced, Conclude conclude);

    [[nodiscard]] const StageManager& scene() const noexcept { return scene_; }
    [[nodiscard]] const edits::Work& work() const noexcept { return work_; }
    /// Those of the files on disk if they are at fault, or else of what plays.
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return fault_ ? *fault_ : warnings_; }
    /// Those that the last try at loading it needed.
    [[nodiscard]] const std::vector<std::filesystem::path>& wanted_files() const noexcept {
        return wanted_files_;
    }
    /// Counts all that has come of an edit.
    [[nodiscard]] std::uint32_t revision() const noexcept { return revision_; }

private:
    struct Request {
        Edit edit;
        std::vector<Conclude> askers;
        std::string gesture;
        bool from_disk = false;
    };

    void enqueue(Request request);
    void start_next();
    void keep_tweaks(edits::Outcome& outcome, const edits::Work& before);
    [[nodiscard]] Result<> keep_last_good(const std::filesystem::path& scene, const edits::Work& work) const;
    void adopt(edits::Outcome outcome, bool from_disk);

    StageManager& scene_;
    Controller::Options options_;
    const TuningPorts& ports_;
    edits::Work work_;
    std::optional<TweakStore> store_;  ///< The job's, while one runs.
    std::deque<Request> waiting_;
    bool busy_ = false;
    Diagnostics warnings_{""};
    std::optional<Diagnostics> fault_;
    std::vector<std::filesystem::path> wanted_files_;
    std::uint32_t revision_ = 1;
};

}  // namespace roomtone
