#pragma once

#include <cstdint>

#include "core/dsp/limiter.h"
#include "core/engine/stage.h"

namespace roomtone {

class Ears;

/// A deterministic state machine: ordered inputs go in, and blocks of audio come out. It has no
/// thread, clock, socket or file, and once built it never allocates, frees, locks or throws.
///
/// Each scene has a stage. One plays, and those that it took the place of fade out beside it.
class Engine {
public:
    explicit Engine(const Layout& layout);
    ~Engine();

    /// Takes effect in the next block. Whatever it replaces is left in `input`, for the caller to free.
    void apply(SceneInput& input) noexcept;
    void render(Block& out) noexcept;
    /// Gives the stage that plays a new report.
    void publish() noexcept;

    [[nodiscard]] std::uint64_t blocks() const noexcept { return blocks_; }
    /// In live play, before each block: a stream that is running dry while there is still enough left to
    /// fade out on, or one that has filled up again.
    [[nodiscard]] std::optional<SceneInput> next_stall() const noexcept;

private:
    struct Slot {
        std::shared_ptr<Stage> stage;
        /// Its share of the power now, and when the crossfade began.
        double share = 0;
        double first_share = 0;
    };

    void cut_to(SceneId scene, Seconds fade) noexcept;

    Block scratch_;
    std::vector<Slot> slots_;  ///< By scene.
    SceneId playing_{};
    double crossfade_ = 1;  ///< How much of it is done.
    double crossfade_per_block_ = 0;
    VoiceCap voice_cap_;
    std::unique_ptr<Ears> ears_;  ///< Only for headphones.
    Limiter limiter_;
    std::uint64_t blocks_ = 0;
    std::size_t stream_stalls_ = 0;
};

}  // namespace roomtone
