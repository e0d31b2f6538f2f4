#pragma once

#include <pthread.h>

namespace roomtone {

/// What JACK gives its clients by default: above all ordinary threads, and below the server's own.
inline constexpr int real_time_priority = 5;

/// For the calling thread, and those that it starts. False if it is refused. POSIX only.
inline bool make_thread_real_time() noexcept {
    const sched_param parameters{.sched_priority = real_time_priority};
    return pthread_setschedparam(pthread_self(), SCHED_FIFO, &parameters) == 0;
}

}  // namespace roomtone
