#pragma once

#include <vector>

#include "core/engine/engine.h"

namespace roomtone {

/// In live play, looks at how far ahead the disk is before each block. It tells the engine of a
/// stream that is running dry while there is still enough left to fade out on.
class StreamWatch {
public:
    explicit StreamWatch(const PreparedScene& prepared);

    void look(Engine& engine) noexcept;

private:
    struct Watched {
        const StreamRing* ring = nullptr;
        std::size_t reserve = 0;
        bool stalled = false;
    };

    std::vector<Watched> streams_;
};

/// The frames that a stream's ring must hold to ride out more than a second without the disk.
[[nodiscard]] std::size_t ring_capacity(bool pitched) noexcept;

}  // namespace roomtone
