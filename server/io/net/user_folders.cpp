#include "io/net/user_folders.h"

#include <cstdlib>
#include <optional>

#include <sys/stat.h>
#include <unistd.h>

namespace roomtone {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> named_by(const char* variable, const char* below) {
    const char* const value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return value && fs::path(value).is_absolute() ? std::optional(fs::path(value) / below) : std::nullopt;
}

/// The service's user is known by what it owns: a command that is run as that user has the environment of
/// whoever ran it.
std::optional<fs::path> if_own(const char* folder) {
    struct stat status{};
    return geteuid() != 0 && stat(folder, &status) == 0 && status.st_uid == geteuid()
               ? std::optional<fs::path>(folder)
               : std::nullopt;
}

}  // namespace

fs::path runtime_folder() {
    return if_own("/run/roomtone")
        .value_or(
            named_by("XDG_RUNTIME_DIR", "roomtone").value_or("/tmp/roomtone-" + std::to_string(geteuid())));
}

fs::path state_folder() {
    return if_own("/var/lib/roomtone")
        .value_or(named_by("XDG_STATE_HOME", "roomtone")
                      .value_or(named_by("HOME", ".local/state/roomtone").value_or(runtime_folder())));
}

}  // namespace roomtone
