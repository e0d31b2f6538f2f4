#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace roomtone {

/// Where a message came from.
struct Sender {
    /// Tells one socket from another.
    std::uint64_t socket = 0;
    /// Only a snapshot counts in a datagram.
    bool datagram = false;
    /// Takes the bytes of a ServerMessage. Empty if there is no way back.
    std::function<void(const std::string&)> answer;
    /// Goes in front of warnings, such as "walk.jsonl:12: ".
    std::string label;
};

}  // namespace roomtone
