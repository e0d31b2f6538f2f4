#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "io/net/addresses.h"

namespace roomtone {

inline constexpr std::uint16_t default_port = 7460;

/// One TCP connection, or one socket that sends datagrams.
struct Peer {
    std::uint64_t id = 0;
    bool datagram = false;
    /// Nothing for this machine.
    std::optional<Address> host;
};

enum class Reach : std::uint8_t { loopback, every_interface };

/// Listens for UDP and TCP on one port. The thread that calls `run` is the control thread:
/// every handler runs on it, and only `post` may be called from any other.
class Server {
public:
    struct Handlers {
        /// A false result closes the peer's connection, once what is queued for it has been sent.
        /// To another host, a true one says that it has shown a token, and is no longer a stranger.
        std::function<bool(std::string_view message, Peer)> on_message;
        /// The peer's connection is about to be closed, or its datagram has been dropped, for this reason.
        std::function<void(const std::string& reason, Peer)> on_fault;
        /// Nothing more will come from this connection.
        std::function<void(Peer)> on_close;
        std::function<void()> on_tick;
        /// For SIGINT, SIGTERM and, unless it is ignored, SIGHUP.
        std::function<void()> on_signal;
    };

    static constexpr std::chrono::milliseconds tick{20};

    /// Port 0 takes any that is free.
    static Result<std::unique_ptr<Server>> listen(std::uint16_t port, Reach reach = Reach::loopback);

    Server() = default;
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    virtual ~Server() = default;

    [[nodiscard]] virtual std::uint16_t port() const = 0;
    /// Returns after `stop`.
    virtual void run(Handlers handlers) = 0;
    virtual void stop() = 0;
    virtual void post(std::function<void()> work) = 0;
    /// Sends messages to a connection, and holds it open: a client that has closed only its own direction
    /// still gets the answers that it is owed. It must not outlive the server.
    [[nodiscard]] virtual std::function<void(const std::string&)> way_back_to(Peer peer) = 0;
};

}  // namespace roomtone
