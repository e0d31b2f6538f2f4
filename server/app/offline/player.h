#pragma once

#include "app/control/controller.h"
#include "core/engine/engine.h"

namespace roomtone {

/// Runs something through the same controller and engine as live play, in simulated time. It waits for the
/// disk.
class Player {
public:
    using Warn = std::function<void(const std::string&)>;

    Player(const Layout& layout, Warn warn) : layout_(layout), warn_(std::move(warn)), engine_(layout) {}
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    virtual ~Player() = default;

    /// Makes the next block. Fails if a streamed file turns out to be damaged.
    Result<> render(Block& out);

    [[nodiscard]] const Layout& layout() const noexcept { return layout_; }
    /// Of the audio made so far.
    [[nodiscard]] Seconds time() const noexcept { return block_time * static_cast<double>(engine_.blocks()); }
    /// Valid until the next call.
    [[nodiscard]] virtual wire::Status status() = 0;

protected:
    /// Those that do everything on the spot.
    [[nodiscard]] Ports ports();
    [[nodiscard]] Engine& engine() noexcept { return engine_; }
    [[nodiscard]] const Warn& warn() const noexcept { return warn_; }

private:
    /// Does all that happens before the next block.
    virtual Result<> cue() = 0;

    Layout layout_;
    Warn warn_;
    Engine engine_;
    std::vector<StreamFeed> feeds_;
};

}  // namespace roomtone
