#pragma once

#include <algorithm>
#include <chrono>

namespace roomtone {

/// docs/limits.md states each of these.
namespace limits {
inline constexpr int messages_a_second = 10'000;
inline constexpr std::chrono::seconds burst{1};
inline constexpr std::size_t datagram_senders = 256;
inline constexpr std::chrono::seconds mute_time{2};
}  // namespace limits

/// What one sender may have of the control thread: so many messages a second, and half of its time, since a
/// short message can ask for much work. What it leaves unused is saved up for a burst.
class Allowance {
public:
    using Clock = std::chrono::steady_clock;

    /// One socket is read for this long at most, and the message in hand, before the others are.
    static constexpr std::chrono::milliseconds turn{2};

    /// For one message, which was dealt with between those times.
    void spend(Clock::time_point began, Clock::time_point ended) noexcept {
        constexpr auto least = Clock::duration(std::chrono::seconds(1)) / limits::messages_a_second;
        // If it took longer still, the whole process was stopped, which is not the sender's doing.
        constexpr Clock::duration most = 2 * limits::burst;
        ready_at_ = std::max(ready_at_, began - limits::burst) + std::clamp(2 * (ended - began), least, most);
    }

    /// When its next message may be dealt with.
    [[nodiscard]] Clock::time_point ready_at() const noexcept { return ready_at_; }

private:
    Clock::time_point ready_at_ = Clock::time_point::min();
};

}  // namespace roomtone
