#pragma once

#include <array>
#include <memory>
#include <utility>  // Asio 1.22 uses std::exchange without including this.

#include <asio/ip/tcp.hpp>

#include "core/base/limits.h"
#include "io/net/framing.h"
#include "io/net/server.h"

namespace roomtone {

/// One client's TCP stream. Its own pending reads and writes keep it alive, and when none is left
/// the socket closes.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(asio::ip::tcp::socket socket, Peer peer, const Server::Handlers& handlers);

    void read();
    void send(std::string_view message);

private:
    /// Whether to go on reading.
    bool deliver(std::string_view bytes);
    void write();

    asio::ip::tcp::socket socket_;
    Peer peer_;
    const Server::Handlers& handlers_;
    FrameReader frames_{limits::message_bytes};
    std::array<char, 32'768> received_{};
    std::string writing_;
    std::string queued_;
};

}  // namespace roomtone
