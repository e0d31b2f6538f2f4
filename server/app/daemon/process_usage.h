#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>

#include "core/base/units.h"

namespace roomtone {

/// What this process takes of the machine. Linux only.
struct ProcessUsage {
    [[nodiscard]] static ProcessUsage now();

    Seconds cpu{};
    std::uint64_t resident_bytes = 0;
    std::uint64_t virtual_bytes = 0;
    std::uint64_t descriptors = 0;
    std::uint64_t most_descriptors = 0;
};

/// One thread's processor time, for another thread to read.
class ThreadClock {
public:
    /// From now on it is the caller's. This makes no system call.
    void follow_caller() noexcept;
    /// Zero while it follows none.
    [[nodiscard]] Seconds read() const noexcept;

private:
    std::atomic<clockid_t> clock_ = CLOCK_REALTIME;  ///< Which stands for none.
};

}  // namespace roomtone
