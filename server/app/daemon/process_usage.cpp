#include "app/daemon/process_usage.h"

#include <filesystem>
#include <fstream>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace roomtone {
namespace {

Seconds time_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

ProcessUsage ProcessUsage::now() {
    ProcessUsage usage{.cpu = time_on(CLOCK_PROCESS_CPUTIME_ID)};
    std::ifstream("/proc/self/statm") >> usage.virtual_bytes >> usage.resident_bytes;
    usage.virtual_bytes *= getpagesize();
    usage.resident_bytes *= getpagesize();

    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    usage.most_descriptors = limit.rlim_cur;
    // The listing takes a descriptor itself, so it fails when they are all in use.
    std::error_code error;
    const auto listed = std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd", error));
    usage.descriptors = error ? usage.most_descriptors : listed - 1;
    return usage;
}

void ThreadClock::follow_caller() noexcept {
    if (clockid_t clock{}; clock_ == CLOCK_REALTIME && pthread_getcpuclockid(pthread_self(), &clock) == 0) {
        clock_ = clock;
    }
}

Seconds ThreadClock::read() const noexcept {
    return clock_ == CLOCK_REALTIME ? Seconds{} : time_on(clock_);
}

}  // namespace roomtone
