#include "app/tune/tweak_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/tune/last_good.h"
#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "io/config/text_saver.h"

namespace roomtone {
namespace {

namespace fs = std::filesystem;

constexpr int most_daemons = 64;

}  // namespace

TweakStore::TweakStore(const fs::path& folder, const fs::path& scene)
    : scene_(fs::weakly_canonical(fs::absolute(scene))), stem_(stem_for(folder, scene)) {}

TweakStore::~TweakStore() {
    if (lock_ >= 0) {
        close(lock_);
    }
}

Result<std::vector<Tweak>> TweakStore::recover() {
    if (!claim(true)) {
        return {};
    }
    return read_text(file_, limits::scene_bytes)
        .and_then(tweaks_from_text)
        .transform_error([&](const std::string& reason) {
            // It is left as it is, and new tweaks go in another.
            close(std::exchange(lock_, -1));
            return fmt::format("cannot read the unsaved tweaks in {}: {}",
                               in_quotes(std::exchange(file_, {}).string()), reason);
        });
}

Result<> TweakStore::keep(const std::vector<Tweak>& tweaks) {
    std::error_code error;
    if (tweaks.empty()) {
        fs::remove(file_, error);
        return {};
    }
    fs::create_directories(stem_.parent_path(), error);
    if (file_.empty() && !claim(false)) {
        return failure("cannot write in {}", in_quotes(stem_.parent_path().string()));
    }
    return save_text(file_, tweaks_as_text(scene_, tweaks), Outlasts::crash);
}

bool TweakStore::claim(bool with_tweaks) {
    for (int number = 1; number <= most_daemons && file_.empty(); ++number) {
        const std::string file = fmt::format("{}-{}.toml", stem_.string(), number);
        if (std::error_code error; fs::exists(file, error) != with_tweaks) {
            continue;
        }
        lock_ = open((file + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
        if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) == 0) {
            file_ = file;
        } else if (lock_ >= 0) {
            close(std::exchange(lock_, -1));
        }
    }
    return !file_.empty();
}

}  // namespace roomtone
