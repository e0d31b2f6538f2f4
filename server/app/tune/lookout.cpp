#include "app/tune/lookout.h"

#include "core/base/files.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;

/// One save is often several steps, and an export many files.
constexpr Seconds settling{0.04};
constexpr Seconds longest_wait{0.25};

}  // namespace

Lookout::Lookout(Workbench& bench, std::function<void(const std::string&)> warn)
    : bench_(bench), warn_(std::move(warn)) {
    watch_files();
    // It was saved while it loaded, or its last good text was loaded in its place.
    if (read_text(bench.scene().edition()->file, limits::scene_bytes) != bench.work().draft.saved()) {
        first_change_ = Seconds{};
    }
}

void Lookout::tick(Seconds now) {
    if (std::ranges::any_of(watcher_.changes(), std::bind_front(&Lookout::matters, this))) {
        first_change_ = first_change_.value_or(now);
        last_change_ = now;
    }
    if (first_change_ && (now - last_change_ >= settling || now - *first_change_ >= longest_wait)) {
        first_change_.reset();
        bench_.reload(false, [](const Result<std::string>&) {});
    }
    if (watched_ != std::pair(bench_.revision(), bench_.scene().plays().cache().insertions()) &&
        now - watched_at_ >= longest_wait) {
        watched_at_ = now;
        watch_files();
    }
}

bool Lookout::matters(const fs::path& name) const {
    // What would mend a broken scene may have any name.
    return name.empty() || names_.contains(name) || is_sound_file(name) || bench_.diagnostics().has_errors();
}

void Lookout::watch_files() {
    const StageManager& scene = bench_.scene();
    const Edition& edition = *scene.edition();
    watched_ = {bench_.revision(), scene.plays().cache().insertions()};

    std::vector<fs::path> files = edition.files;
    files.append_range(bench_.wanted_files());
    for (const auto& [request, source] : scene.plays().cache().sources()) {
        files.push_back(source.file);
    }
    std::set<fs::path> folders{edition.scene().world.sounds};
    for (const fs::path& file : files) {
        folders.insert(folder_of(file));
        // Looking for links takes a system call, so each name has it once.
        if (std::error_code error; names_.insert(file.filename()).second && fs::is_symlink(file, error)) {
            const fs::path target = fs::weakly_canonical(file, error);
            names_.insert(target.filename());
            folders.insert(folder_of(target));
        }
    }
    for (const fs::path& folder : folders) {
        if (const auto watched = watcher_.watch(folder); !watched && !std::exchange(warned_, true)) {
            warn_(watched.error() + "; use `roomtone ctl reload` after saving");
        }
    }
}

}  // namespace roomtone
