#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

namespace roomtone::sim {

/// The TCP connection and the UDP socket to a daemon on this machine.
/// Each function throws std::runtime_error, with a sentence for the user, if the daemon is not there.
class Link {
public:
    /// Keeps trying for a while, since the daemon may have been started at the same moment.
    explicit Link(std::uint16_t port);
    ~Link();

    void send_by_tcp(std::string_view bytes);
    void send_by_udp(std::string_view datagram);
    /// Sleeps, but wakes at once if the connection is lost.
    void wait_until(std::chrono::steady_clock::time_point deadline);

private:
    struct Sockets;  ///< Hidden, to keep Asio in one file.
    std::unique_ptr<Sockets> sockets_;
};

}  // namespace roomtone::sim
