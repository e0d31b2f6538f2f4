#pragma once

#include <map>

#include "io/net/allowance.h"
#include "io/net/server.h"

namespace roomtone {

/// Holds each sender of datagrams to its allowance. All share one buffer in the system, so a flood cannot be
/// left to wait there: it is dropped unread. The newest datagram is kept, since it is a game's whole state.
class DatagramGate {
public:
    using Clock = Allowance::Clock;

    explicit DatagramGate(const Server::Handlers& handlers,
                          std::function<Clock::time_point()> now = Clock::now)
        : handlers_(handlers), now_(std::move(now)) {}

    void receive(std::string_view datagram, Peer peer);
    /// Hands on those that have waited, and forgets the senders that have fallen silent.
    void tick();

private:
    struct Source {
        Allowance allowance;
        Peer peer;
        std::optional<std::string> waiting;
    };

    void deliver(std::string_view datagram, Source& source);
    void deliver_waiting(Source& source);

    const Server::Handlers& handlers_;
    std::function<Clock::time_point()> now_;
    std::map<std::uint64_t, Source> sources_;
    /// All those for which there is no room, so that a new socket for each datagram gains nothing.
    Source others_;
};

}  // namespace roomtone
