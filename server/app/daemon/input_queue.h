#pragma once

#include <deque>

#include <readerwriterqueue/readerwriterqueue.h>

#include "core/engine/engine.h"

namespace roomtone {

/// Takes inputs, in order, from the control thread to the audio thread, and brings them back to be
/// freed. While the audio thread is behind, only the newest snapshot waits.
class InputQueue {
public:
    static constexpr std::size_t capacity = 1'024;
    /// The most that one block applies, so that a burst cannot make it late.
    static constexpr std::size_t per_block = 128;

    /// Control thread. False for a one-shot if too many are waiting, and for zones if anything is.
    bool push(Input input);
    /// Control thread. Frees what has come back, and sends on what had to wait.
    void tidy();

    /// Audio thread. Whether there was any.
    bool apply_to(Engine& engine) noexcept;

private:
    moodycamel::ReaderWriterQueue<Input> outward_{capacity};
    moodycamel::ReaderWriterQueue<Input> back_{capacity};
    // Control thread only.
    std::deque<Input> waiting_;
    std::size_t away_ = 0;  ///< In either ring. Never more than one holds, so neither can be full.
};

}  // namespace roomtone
