#include "app/cli/process.h"

#include <csignal>

#include <sys/resource.h>

namespace roomtone::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

extern "C" void note_interruption(int /*signal*/) {
    interrupted = 1;
}

}  // namespace

void prepare_process() {
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        std::signal(signal, SIG_IGN);
    }
}

std::function<bool()> catch_interruptions() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        std::signal(signal, note_interruption);
    }
    return [] { return interrupted != 0; };
}

}  // namespace roomtone::cli
