#pragma once

#include "app/daemon/input_queue.h"
#include "app/daemon/triple_buffer.h"
#include "core/engine/stream_watch.h"

namespace roomtone {

/// All that the audio thread does, and the two ways in which the control thread reaches it.
class AudioLoop {
public:
    AudioLoop(const PreparedScene& prepared, const Layout& layout, std::uint64_t seed);

    /// Audio thread. It never allocates, frees, locks or makes a system call.
    void render(Block& out) noexcept;

    // Control thread.
    [[nodiscard]] InputQueue& inputs() noexcept { return inputs_; }
    [[nodiscard]] const Report& report() noexcept { return reports_.newest(); }

private:
    Engine engine_;
    InputQueue inputs_;
    StreamWatch streams_;
    TripleBuffer<Report> reports_;
    unsigned blocks_since_report_ = 0;
};

}  // namespace roomtone
