#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace roomtone {

/// While one exists, standard error goes nowhere. ALSA and JACK print about ninety lines about
/// devices that are merely absent, and PortAudio has no way to stop them. POSIX only.
class QuietStderr {
public:
    QuietStderr() noexcept {
        if (const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
            dup2(nowhere, STDERR_FILENO);
            close(nowhere);
        }
    }
    ~QuietStderr() {
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }
    QuietStderr(const QuietStderr&) = delete;
    QuietStderr& operator=(const QuietStderr&) = delete;

private:
    int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

}  // namespace roomtone
