#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

namespace roomtone {

/// Decoded audio on its way from one writer, the streaming thread, to one reader, the audio thread.
/// Neither ever waits for the other.
class StreamRing {
public:
    StreamRing(std::size_t channels, std::size_t capacity);

    [[nodiscard]] std::size_t channels() const noexcept { return channels_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    /// Frames written and not yet consumed.
    [[nodiscard]] std::size_t filled() const noexcept {
        return written_.load(std::memory_order_acquire) - consumed_.load(std::memory_order_acquire);
    }

    /// Writer only. There must be room.
    void write(std::span<const float> interleaved) noexcept;

    /// Writer only. All that is still in it of what was written, consumed or not, interleaved.
    [[nodiscard]] std::vector<float> last_written() const;

    /// Reader only. Copies one channel, from `skip` frames after the oldest, and silence for any not yet
    /// written.
    void peek(std::size_t channel, std::size_t skip, std::span<float> out) const noexcept;
    /// Reader only. Stops at what has been written.
    void consume(std::size_t frames) noexcept;

private:
    std::size_t channels_;
    std::size_t capacity_;
    std::vector<float> samples_;  ///< Interleaved, so that only the channels that are heard are taken apart.
    std::atomic<std::uint64_t> written_ = 0;
    std::atomic<std::uint64_t> consumed_ = 0;
};

}  // namespace roomtone
