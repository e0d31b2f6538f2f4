#include "app/tune/workbench.h"

#include "app/tune/last_good.h"

namespace roomtone {
namespace {

constexpr std::size_t most_waiting = 1'024;

std::string without_last_newline(std::string text) {
    text.resize(text.find_last_not_of('\n') + 1);
    return text;
}

}  // namespace

Workbench::Workbench(StageManager& scene, const Controller::Options& options, const TuningPorts& ports)
    : scene_(scene),
      options_(options),
      ports_(ports),
      work_{Draft(std::exchange(scene.edition()->document, nullptr))},
      warnings_(scene.edition()->diagnostics) {
    if (const auto kept = keep_last_good(scene.edition()->file, work_); !kept) {
        ports.warn(kept.error());
    }
    if (!ports.tweak_folder) {
        return;
    }
    if (const auto tweaks = store_.emplace(*ports.tweak_folder, scene.edition()->file).recover(); !tweaks) {
        ports.warn(tweaks.error());
    } else if (!tweaks->empty()) {
        edits::Outcome outcome = edits::restore(work_, {scene, options}, *tweaks);
        std::ignore = store_->keep(outcome.work->draft.tweaks());
        outcome.warnings.push_back(*outcome.said);
        adopt(std::move(outcome), false);
    }
}

void Workbench::ask(Edit edit, Conclude conclude, std::string gesture) {
    enqueue({std::move(edit), {std::move(conclude)}, std::move(gesture)});
}

void Workbench::reload(bool forced, Conclude conclude) {
    enqueue({.edit = [forced](const edits::Work& work,
                              const Footing& footing) { return edits::reload(work, footing, forced); },
             .askers = {std::move(conclude)},
             .gesture = forced ? "" : " reload",
             .from_disk = true});
}

void Workbench::enqueue(Request request) {
    if (!request.gesture.empty() && !waiting_.empty() && waiting_.back().gesture == request.gesture &&
        waiting_.back().askers.size() < most_waiting) {
        waiting_.back().edit = std::move(request.edit);
        waiting_.back().askers.push_back(std::move(request.askers.front()));
    } else if (waiting_.size() == most_waiting) {
        request.askers.front()(failure("{} changes are already waiting, which is the limit", most_waiting));
    } else {
        waiting_.push_back(std::move(request));
        start_next();
    }
}

void Workbench::start_next() {
    if (waiting_.empty() || std::exchange(busy_, true)) {
        return;
    }
    const Request request = std::move(waiting_.front());
    waiting_.pop_front();
    const auto outcome = std::make_shared<edits::Outcome>();
    ports_.run(
        [this, outcome, edit = request.edit, work = work_, footing = Footing(scene_, options_),
         room = ports_.has_room()] {
            *outcome = room ? edit(work, footing) : edits::Outcome{.said = failure(room)};
            keep_tweaks(*outcome, work);
            if (outcome->work && outcome->work->draft.saved() != work.draft.saved()) {
                if (const auto kept = keep_last_good(footing.edition->file, *outcome->work); !kept) {
                    outcome->warnings.push_back(kept.error());
                }
            }
        },
        [this, outcome, request] {
            const Result<std::string> said = outcome->said;
            adopt(std::move(*outcome), request.from_disk);
            for (const Conclude& conclude : request.askers) {
                conclude(said);
            }
            busy_ = false;
            start_next();
        });
}

void Workbench::keep_tweaks(edits::Outcome& outcome, const edits::Work& before) {
    if (!store_ || !outcome.work || outcome.work->draft.tweaks() == before.draft.tweaks()) {
        return;
    }
    if (const auto kept = store_->keep(outcome.work->draft.tweaks()); !kept && outcome.said) {
        *outcome.said += "; but a crash would lose the unsaved tweaks: " + kept.error();
    }
}

Result<> Workbench::keep_last_good(const std::filesystem::path& scene, const edits::Work& work) const {
    return ports_.last_good_folder ? keep_good_text(*ports_.last_good_folder, scene, work.draft.saved())
                                   : Result<>{};
}

void Workbench::adopt(edits::Outcome outcome, bool from_disk) {
    std::ranges::for_each(outcome.warnings, ports_.warn);
    wire::TuningStatus& status = scene_.tuning();
    if (outcome.work) {
        work_ = std::move(*outcome.work);
        status.unsaved = work_.draft.tweaks().size();
        status.holds = work_.holds;
    }
    ++revision_;
    if (!outcome.build) {
        return;
    }

    auto& [edition, clips, diagnostics, files] = *outcome.build;
    const std::string described = without_last_newline(diagnostics.describe());
    if (from_disk && !outcome.said) {
        fault_ = std::move(diagnostics);
        wanted_files_ = std::move(files);
        if (std::exchange(status.load_error, described) != described) {
            ports_.warn(described + "\n  note: the previous scene is still playing");
        }
    } else if (outcome.said) {
        if (from_disk && (edition || fault_)) {
            ports_.inform(*outcome.said);
            fault_.reset();
            status.load_error.clear();
        }
        if (from_disk && described != without_last_newline(warnings_.describe()) && !described.empty()) {
            ports_.warn(described);
        }
        warnings_ = std::move(diagnostics);
    }
    if (edition) {
        ports_.revised(scene_.id(), outcome.revision);
        scene_.replace(std::move(edition), std::move(clips));
    }
}

}  // namespace roomtone
