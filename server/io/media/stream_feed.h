#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/model/stream_ring.h"
#include "io/media/resampler.h"
#include "io/media/shuffler.h"

namespace roomtone {

/// Keeps one stream's ring supplied from its file. One thread at a time may use it.
class StreamFeed {
public:
    using Warn = std::function<void(const std::string&)>;

    /// `name` is what messages call the file.
    StreamFeed(std::string name, LoopReader reader, std::optional<Shuffler> shuffler,
               std::shared_ptr<StreamRing> ring);

    /// How full the ring is, from 0 to 1.
    [[nodiscard]] double fullness() const noexcept;
    [[nodiscard]] bool has_room() const noexcept;

    /// Adds one chunk to the ring, which must have room. A failure names the file.
    Result<> top_up(const Warn& warn);
    /// Tops up until the ring is at least this full, which must be well short of 1.
    Result<> fill_to(double fullness, const Warn& warn);

private:
    std::string name_;
    LoopReader reader_;
    std::optional<Shuffler> shuffler_;
    Resampler resampler_;
    std::shared_ptr<StreamRing> ring_;
    std::vector<float> chunk_;
    bool warned_ = false;
};

}  // namespace roomtone
