#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace roomtone {

/// The numbers that one game's sequence has skipped.
class SequenceGaps {
public:
    /// Adds those that this one skips to `lost`, or takes one off if it was thought lost itself.
    void note(std::uint64_t sequence, std::uint64_t& lost);

private:
    std::optional<std::uint64_t> highest_;
    /// The newest gaps: from the last number of each, to its first.
    std::map<std::uint64_t, std::uint64_t> gaps_;
};

}  // namespace roomtone
