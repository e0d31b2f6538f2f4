#include "io/media/sndfile_open.h"

#include <cerrno>
#include <mutex>

#include <fcntl.h>
#include <sndfile.h>

#include "core/base/text.h"

namespace roomtone {
namespace {

std::mutex opening;

}  // namespace

Result<SndfileHandle> open_to_read(const std::filesystem::path& path, SF_INFO& info) {
    // Given a name, libsndfile would take the ._ file that a Mac leaves beside an MP3 for its header, and
    // any bytes at all for audio if they are called .au, .snd, .vox or .gsm.
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return failure("it cannot be read ({})", std::generic_category().message(errno));
    }
    const std::scoped_lock lock(opening);
    // It closes the descriptor even if it fails.
    SndfileHandle handle(sf_open_fd(descriptor, SFM_READ, &info, SF_TRUE));
    // Only its name tells an MP3 with padding ahead of its first frame.
    if (!handle && folded(path.extension().string()) == ".mp3") {
        handle.reset(sf_open(path.c_str(), SFM_READ, &info));
    }
    if (!handle) {
        const bool unreadable = sf_error(nullptr) == SF_ERR_SYSTEM;
        return failure("{} ({})", unreadable ? "it cannot be read" : "it is not audio, or is damaged",
                       sf_strerror(nullptr));
    }
    return handle;
}

Result<SndfileHandle> open_to_write(const std::filesystem::path& path, SF_INFO& info) {
    const std::scoped_lock lock(opening);
    SndfileHandle handle(sf_open(path.c_str(), SFM_WRITE, &info));
    if (!handle) {
        return failure("{}", sf_strerror(nullptr));
    }
    return handle;
}

}  // namespace roomtone
