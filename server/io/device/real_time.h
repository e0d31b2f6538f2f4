#pragma once

#include <sched.h>

namespace roomtone {

/// What JACK gives its clients by default: above all ordinary threads, and below the server's own.
inline constexpr int real_time_priority = 5;

/// For a thread by its id, or 0 for the caller, and not for what it starts. False if it is refused. Linux
/// only.
inline bool make_thread_real_time(pid_t thread) noexcept {
    const sched_param parameters{.sched_priority = real_time_priority};
    return sched_setscheduler(thread, SCHED_FIFO | SCHED_RESET_ON_FORK, &parameters) == 0;
}

}  // namespace roomtone
