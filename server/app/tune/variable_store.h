#pragma once

#include "app/tune/workbench.h"

namespace roomtone {

/// Keeps the lasting variables on disk, so that they outlast the daemon and a power cut.
class VariableStore {
public:
    /// A sensor may never rest, and a small machine's disk wears out.
    static constexpr Seconds between_writes{10};

    /// It restores those of the last run at once, by a message, so that a recording has them. With no folder
    /// it does nothing.
    VariableStore(Controller& controller, const std::filesystem::path& folder, TuningPorts ports);

    /// Call it often.
    void tick(Seconds now);
    /// Writes any change without waiting its turn.
    void flush();

private:
    void restore();

    Controller& controller_;
    std::filesystem::path file_;
    TuningPorts ports_;
    /// The version that is on disk, or on its way there. Nothing, after a failure.
    std::optional<std::uint64_t> written_;
    Seconds next_turn_{};
    std::size_t under_way_ = 0;
    bool failing_ = false;
};

}  // namespace roomtone
