#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string>

#include <fmt/core.h>

#include "core/base/units.h"

namespace roomtone {

/// Whether the control thread and the audio thread are both going on.
class Pulse {
public:
    /// A hung card with the largest buffer holds the audio thread up for about half of this.
    static constexpr Seconds patience{5};

    /// Control thread. Call it often.
    void beat(Seconds now, std::uint64_t blocks) noexcept {
        // While the whole process was stopped, the audio thread had no chance.
        const Seconds watched = std::min(now - beat_at_.exchange(now), Seconds{0.1});
        silent_for_ = blocks == blocks_ ? silent_for_.load() + watched : Seconds{};
        blocks_ = blocks;
    }

    // Any thread may ask.
    [[nodiscard]] Seconds silent_for() const noexcept { return silent_for_; }
    /// Empty if there is none.
    [[nodiscard]] std::string fault(Seconds now) const {
        if (const Seconds busy_for = now - beat_at_.load(); busy_for > patience) {
            return fmt::format("the control thread has not run for {:.0f} s", busy_for.count());
        }
        return silent_for() > patience ? "the audio thread has stopped" : "";
    }

private:
    std::atomic<Seconds> beat_at_{};
    std::atomic<Seconds> silent_for_{};
    std::uint64_t blocks_ = 0;
};

}  // namespace roomtone
