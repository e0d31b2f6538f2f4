#pragma once

#include <atomic>
#include <deque>
#include <functional>

#include <readerwriterqueue/readerwriterqueue.h>

#include "core/engine/engine.h"

namespace roomtone {

/// Takes inputs, in order, from the control thread to the audio thread, and brings them back to be
/// freed. While the audio thread is behind, only the newest snapshot waits.
///
/// What it does depends only on the calls made to it, so a recording can put it through the same again.
class InputQueue {
public:
    static constexpr std::size_t capacity = 1'024;
    /// The most that one block applies, so that a burst cannot make it late.
    static constexpr std::size_t per_block = 128;

    /// Is told of each input that the engine has had, and before which block.
    using Witness = std::function<void(std::uint64_t block, const SceneInput& input)>;

    /// Control thread. False for a one-shot if too many are waiting, and for zones if anything is.
    bool push(SceneInput input);
    /// Control thread. 0 lifts the cap.
    void cap_voices(std::size_t most) { push({.input = most == 0 ? VoiceCap{} : VoiceCap{most}}); }
    /// Control thread. Frees what has come back, and sends on what had to wait.
    void tidy(const Witness& witness = {});

    /// Control thread. How many versions of scenes have not come back.
    [[nodiscard]] std::size_t stages() const noexcept { return stages_; }

    /// Audio thread. Gives how many there were.
    std::size_t apply_to(Engine& engine, std::size_t most = per_block) noexcept;
    /// Audio thread. Tells the engine of the streams that have stalled, or recovered.
    void watch_streams(Engine& engine) noexcept;

private:
    static constexpr std::size_t most_stalls = 256;

    struct Applied {
        std::uint64_t block = 0;
        SceneInput input;
    };

    void send_on();

    moodycamel::ReaderWriterQueue<SceneInput> outward_{capacity};
    moodycamel::ReaderWriterQueue<Applied> back_{capacity + most_stalls};
    std::atomic<std::size_t> stalls_away_ = 0;
    // Control thread only.
    std::deque<SceneInput> waiting_;
    std::size_t stages_ = 0;
    std::size_t away_ = 0;  ///< In either ring. Never more than one holds, so neither can be full.
};

}  // namespace roomtone
