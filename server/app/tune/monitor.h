#pragma once

#include <deque>

#include "app/control/controller.h"
#include "app/tune/sound_levels.h"
#include "core/dsp/block.h"

namespace roomtone {

namespace v1 {
class History;
}

/// Tells tuning tools of all that moves: the world, the mix, what has played, and the sound itself.
class Monitor {
public:
    Monitor(Controller& controller, const Layout& layout)
        : controller_(controller), speakers_(layout.speakers) {}

    [[nodiscard]] bool wants_audio() const;
    /// `index` counts blocks from the engine's first.
    void hear(std::uint64_t index, const Block& block);
    /// Call it often. `revision` is that of the scene that plays.
    void tick(Seconds now, std::uint32_t revision);

    void tell_history(v1::History& out) const;

private:
    struct Played {
        Seconds time{};
        std::string sound;
        std::string file;
    };

    void note_starts();
    void send_audio();
    [[nodiscard]] std::string encode(std::uint32_t id, std::uint32_t revision);

    Controller& controller_;
    std::size_t speakers_;
    SoundLevels levels_;
    std::deque<Played> history_;
    std::uint32_t played_ = 0;
    Seconds resting_until_{};
    /// Interleaved, and not yet sent.
    std::vector<float> audio_;
    std::uint64_t first_block_ = 0;
    /// Of each of the last few ticks.
    std::deque<std::array<float, max_speakers>> peaks_{{}};
};

}  // namespace roomtone
